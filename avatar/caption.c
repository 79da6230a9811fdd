#include "avatar/caption.h"

#include "base/memory.h"

#define TYPING_TIME MILLISECONDS(30)
#define LINGER MILLISECONDS(2000)
/* With the typing, these allow 20 letters or 8 wide characters a second. */
#define NARROW_READING_TIME MILLISECONDS(20)
#define WIDE_READING_TIME MILLISECONDS(95)
#define SHORTEST_HOLD MILLISECONDS(1500)
/* A spoken page stays this long into the next one's time, or its last word would never be seen. */
#define SPOKEN_HOLD MILLISECONDS(400)

struct caption {
    /* What was laid out. */
    uint64_t id;
    size_t size;
    struct caption_shape shape;

    struct caption_layout layout;
    nanos *schedule; /* with no sound: when each cell is typed, and then when the last page goes */
    char *rows;
};

/* How many cells have been typed, and until when. None is a blank caption. */
struct progress {
    size_t typed;
    nanos until;
};

static nanos *schedule_create(const struct caption_layout *layout) {
    nanos *schedule = memory_zeroed(layout->count + 1, sizeof *schedule);
    nanos reading = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const struct caption_cell *cell = &layout->cells[i];
        bool is_last = i + 1 == layout->count;
        int spaces = !is_last && cell[1].follows_space;
        nanos wait = (1 + spaces) * TYPING_TIME;
        reading += cell->width == 2 ? WIDE_READING_TIME : (1 + spaces) * NARROW_READING_TIME;
        if (is_last || cell[1].page != cell->page) {
            wait = nanos_max(reading, is_last ? LINGER : SHORTEST_HOLD);
            reading = 0;
        }
        schedule[i + 1] = schedule[i] + wait;
    }
    return schedule;
}

static void caption_lay_out(struct caption *caption, const struct words *words,
                            struct caption_shape shape) {
    bool is_same_text = caption->id == words->id && caption->shape.width == shape.width &&
                        caption->shape.rows == shape.rows;
    if (is_same_text && caption->size == words->size)
        return;
    if (!is_same_text)
        caption_layout_destroy(&caption->layout);
    caption->id = words->id;
    caption->size = words->size;
    caption->shape = shape;
    caption_layout_extend(&caption->layout, words->text, words->size, shape);
    free(caption->schedule);
    caption->schedule = words->kind == WORDS_LINE ? NULL : schedule_create(&caption->layout);
}

static struct progress type_alone(const struct caption *caption, nanos started_at, nanos time) {
    size_t count = caption->layout.count;
    if (time - started_at >= caption->schedule[count])
        return (struct progress){0, NEVER};
    size_t typed = 0;
    for (size_t high = count; typed < high;) {
        size_t middle = typed + (high - typed) / 2;
        if (caption->schedule[middle] <= time - started_at)
            typed = middle + 1;
        else
            high = middle;
    }
    return (struct progress){typed, started_at + caption->schedule[typed]};
}

static struct progress hear(const struct caption_layout *layout, const struct words *words,
                            nanos time, struct sampling sampling) {
    return (struct progress){caption_layout_cells_before(layout, words_due(words, time, sampling)),
                             words_next_due(words, time, sampling)};
}

static struct progress type_with_sound(const struct caption_layout *layout,
                                       const struct words *words, nanos time,
                                       struct sampling sampling) {
    sampling.mouth_delay = nanos_max(sampling.mouth_delay, 0);
    nanos gone_at =
        words->ended_at == NEVER ? NEVER : words->ended_at + sampling.mouth_delay + LINGER;
    if (time >= gone_at)
        return (struct progress){0, NEVER};
    struct progress heard = hear(layout, words, time, sampling);
    sampling.mouth_delay += SPOKEN_HOLD;
    struct progress held = hear(layout, words, time, sampling);
    size_t page = held.typed > 0 ? layout->cells[held.typed - 1].page : 0;
    size_t page_end = caption_layout_page_start(layout, page + 1);
    struct progress shown =
        heard.typed > page_end ? (struct progress){page_end, held.until} : heard;
    shown.until = nanos_min(shown.until, gone_at);
    return shown;
}

struct caption *caption_create(void) {
    return NEW(struct caption);
}

void caption_destroy(struct caption *caption) {
    caption_layout_destroy(&caption->layout);
    free(caption->schedule);
    free(caption->rows);
    free(caption);
}

struct caption_view caption_view(struct caption *caption, const struct words *words,
                                 struct caption_shape shape, nanos time, struct sampling sampling) {
    if (words->kind == WORDS_NONE || words->is_cut)
        return (struct caption_view){"", NEVER};
    caption_lay_out(caption, words, shape);
    struct progress progress = words->kind == WORDS_LINE
                                   ? type_with_sound(&caption->layout, words, time, sampling)
                                   : type_alone(caption, words->started_at, time);
    free(caption->rows);
    caption->rows = caption_layout_rows(&caption->layout, progress.typed);
    return (struct caption_view){caption->rows, progress.until};
}
