/* A whole text wrapped into rows and pages. Typing only uncovers it, so no word ever jumps. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"

struct caption_shape {
    int width; /* in columns, at least 2; a wide character takes two */
    int rows;  /* on a page */
};

/* Where one grapheme went. */
struct caption_cell {
    size_t source;     /* its offset in the text that was laid out */
    size_t start, end; /* its bytes in the layout's text */
    size_t page;
    int width;
    bool follows_space; /* in the text that was laid out, even if it now starts a row */
};

struct caption_layout {
    struct buffer written; /* every row, with '\n' between them */
    struct caption_cell *cells;
    size_t count, capacity;
    size_t settled_rows, settled_cells; /* which no further text can change */
};

/* Lays out the first `size` bytes of `text`. The layout is zeroed, or holds an earlier part of the
 * same text in the same shape, of which only the last rows are read again. */
void caption_layout_extend(struct caption_layout *layout, const char *text, size_t size,
                           struct caption_shape shape);
/* Takes a zeroed one too. */
void caption_layout_destroy(struct caption_layout *layout);

/* The first cell of a page, or the count of cells for a page past the last. */
size_t caption_layout_page_start(const struct caption_layout *layout, size_t page);
/* How many cells start within the first `size` bytes of the text that was laid out. */
size_t caption_layout_cells_before(const struct caption_layout *layout, size_t size);
/* The rows of the page that the first `typed` cells end on, as far as they go. The caller frees
 * it. */
char *caption_layout_rows(const struct caption_layout *layout, size_t typed);
