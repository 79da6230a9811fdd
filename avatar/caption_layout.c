#include "avatar/caption_layout.h"

#include "avatar/caption_glyph.h"
#include "base/memory.h"
#include "base/text.h"

/* How many of these glyphs there is room for on one row; at least one. */
static size_t row_capacity(const struct glyph *glyphs, size_t count, int width) {
    size_t fitting = 1;
    int used = glyphs[0].width;
    for (; fitting < count && glyphs[fitting].gap != GAP_NEWLINE; fitting++) {
        used += glyphs[fitting].width + (glyphs[fitting].gap == GAP_SPACE);
        if (used > width)
            break;
    }
    return fitting;
}

static size_t row_length(const struct glyph *glyphs, size_t count, size_t capacity) {
    if (capacity == count || glyphs[capacity].gap == GAP_NEWLINE)
        return capacity;
    for (size_t length = capacity; length > 0; length--)
        if (glyphs_may_part(&glyphs[length - 1], &glyphs[length]))
            return length;
    /* A word that is longer than a row is cut, rather than cropped. */
    for (size_t length = capacity; length > 0; length--)
        if (!glyph_is_closing(&glyphs[length]))
            return length;
    return capacity;
}

/* `glyph` was read from `tail`, which starts at `offset` in the whole text. */
static void layout_add_cell(struct caption_layout *layout, const struct glyph *glyph,
                            const char *tail, size_t offset, size_t page) {
    if (layout->count == layout->capacity) {
        layout->capacity = 2 * layout->capacity + 64;
        layout->cells = memory_resize(layout->cells, layout->capacity, sizeof *layout->cells);
    }
    size_t start = layout->written.size;
    glyph_write(glyph, tail, &layout->written);
    layout->cells[layout->count++] = (struct caption_cell){
        offset + glyph->at,     start, layout->written.size, page, glyph->width,
        glyph->gap >= GAP_SPACE};
}

static void layout_add_rows(struct caption_layout *layout, const struct glyph *glyphs, size_t count,
                            const char *tail, size_t offset, struct caption_shape shape) {
    for (size_t row = layout->settled_rows, first = 0; first < count; row++) {
        size_t capacity = row_capacity(glyphs + first, count - first, shape.width);
        size_t end = first + row_length(glyphs + first, count - first, capacity);
        if (row > 0)
            buffer_append_text(&layout->written, "\n");
        for (size_t i = first; i < end; i++) {
            if (i > first && glyphs[i].gap == GAP_SPACE)
                buffer_append_text(&layout->written, " ");
            layout_add_cell(layout, &glyphs[i], tail, offset, row / (size_t)shape.rows);
        }
        /* The glyph that did not fit decided the row, and the text's last may yet grow. */
        if (row == layout->settled_rows && first + capacity + 1 < count) {
            layout->settled_rows++;
            layout->settled_cells = layout->count;
        }
        first = end;
    }
}

void caption_layout_extend(struct caption_layout *layout, const char *text, size_t size,
                           struct caption_shape shape) {
    size_t kept = layout->count = layout->settled_cells;
    struct caption_cell resumed = kept ? layout->cells[kept] : (struct caption_cell){0};
    layout->written.size = kept ? layout->cells[kept - 1].end : 0;
    buffer_append_text(&layout->written, "");
    char *tail = text_slice(text + resumed.source, size - resumed.source);
    size_t count;
    struct glyph *glyphs = glyphs_read(tail, &count);
    glyphs[0].gap = resumed.follows_space ? GAP_SPACE : GAP_NONE;
    layout_add_rows(layout, glyphs, count, tail, resumed.source, shape);
    free(glyphs);
    free(tail);
}

void caption_layout_destroy(struct caption_layout *layout) {
    buffer_free(&layout->written);
    free(layout->cells);
    *layout = (struct caption_layout){0};
}

/* How many cells have a `key`, which never falls from one to the next, below `limit`. */
static size_t cells_below(const struct caption_layout *layout,
                          size_t (*key)(const struct caption_cell *), size_t limit) {
    size_t low = 0;
    for (size_t high = layout->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (key(&layout->cells[middle]) < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static size_t cell_page(const struct caption_cell *cell) {
    return cell->page;
}

static size_t cell_source(const struct caption_cell *cell) {
    return cell->source;
}

size_t caption_layout_page_start(const struct caption_layout *layout, size_t page) {
    return cells_below(layout, cell_page, page);
}

size_t caption_layout_cells_before(const struct caption_layout *layout, size_t size) {
    return cells_below(layout, cell_source, size);
}

char *caption_layout_rows(const struct caption_layout *layout, size_t typed) {
    if (typed == 0)
        return text_copy("");
    const struct caption_cell *last = &layout->cells[typed - 1];
    size_t start = layout->cells[caption_layout_page_start(layout, last->page)].start;
    return text_slice(layout->written.data + start, last->end - start);
}
