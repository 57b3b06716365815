#include "workbench/debugger/breakpoints.h"

#include "base/memory.h"
#include "base/text.h"
#include "workbench/debugger/expression.h"
#include "workbench/debugger/lines.h"

#include <stdlib.h>

static void drop(Breakpoints *all, BreakpointFile *file, int index) {
    Breakpoint *breakpoint = &file->items[index];
    free(breakpoint->condition);
    free(breakpoint->message);
    memmove(breakpoint, breakpoint + 1, (size_t)(--file->count - index) * sizeof *breakpoint);
    all->count--;
}

void breakpoints_remove(Breakpoints *all, BreakpointFile *file, int line) {
    for (int i = file->count - 1; i >= 0; i--) {
        if (line == 0 || file->items[i].line == line) drop(all, file, i);
    }
}

void breakpoints_free(Breakpoints *all) {
    for (int i = 0; i < all->file_count; i++) {
        BreakpointFile *file = &all->files[i];
        breakpoints_remove(all, file, 0);
        free(file->name);
        free(file->items);
        buffer_free(&file->text);
    }
    free(all->files);
    cart_release(all->placed_in);
    *all = (Breakpoints){0};
}

BreakpointFile *breakpoints_find(const Breakpoints *all, const char *name) {
    for (int i = 0; i < all->file_count; i++) {
        if (strcmp(all->files[i].name, name) == 0) return &all->files[i];
    }
    return NULL;
}

BreakpointFile *breakpoints_follow(Breakpoints *all, const char *name, Bytes text) {
    BreakpointFile *file = breakpoints_find(all, name);
    if (!file) {
        all->files = memory_resize(all->files, (size_t)all->file_count + 1, sizeof *file);
        file = &all->files[all->file_count++];
        *file = (BreakpointFile){memory_copy_text(name)};
    }
    for (int i = 0; i < file->count; i++) {
        bool gone, met = false;
        int *line = &file->items[i].line;
        *line = line_after_edit(buffer_bytes(&file->text), text, *line, &gone);
        for (int earlier = 0; earlier < i; earlier++) met |= file->items[earlier].line == *line;
        if (met) drop(all, file, i--);
    }
    buffer_set(&file->text, text);
    cart_hold(&all->placed_in, NULL);
    return file;
}

void breakpoints_rename(Breakpoints *all, BreakpointFile *file, const char *name) {
    char *copy = memory_copy_text(name);
    free(file->name);
    file->name = copy;
    cart_hold(&all->placed_in, NULL);
}

static char *copy_unless_blank(const char *text) {
    return text && text_trim(bytes_of(text)).size > 0 ? memory_copy_text(text) : NULL;
}

const Breakpoint *breakpoints_add(Breakpoints *all, BreakpointFile *file, int line,
                                  const char *condition, const char *message, Error *error) {
    Breakpoint added = {.condition = copy_unless_blank(condition)};
    if (all->count == MAX_BREAKPOINTS) {
        error_set(error, "there can be at most %d breakpoints", MAX_BREAKPOINTS);
    } else if (!added.condition || expression_check(bytes_of(condition), error)) {
        added.line = line_with_code(buffer_bytes(&file->text), int_max(line, 1));
        if (!added.line) error_set(error, "there is no code from line %d on", line);
    }
    if (!added.line) {
        free(added.condition);
        return NULL;
    }
    added.id = ++all->last_id;
    added.message = copy_unless_blank(message);
    breakpoints_remove(all, file, added.line);
    file->items = memory_resize(file->items, (size_t)file->count + 1, sizeof added);
    file->items[file->count] = added;
    all->count++;
    cart_hold(&all->placed_in, NULL);
    return &file->items[file->count++];
}

void breakpoints_place(Breakpoints *all, const Cart *cart) {
    if (all->placed_in == cart) return;
    cart_hold(&all->placed_in, cart);
    for (int f = 0; f < all->file_count; f++) {
        BreakpointFile *file = &all->files[f];
        file->running = cart_file(cart, file->name);
        for (int i = 0; file->running && i < file->count; i++) {
            bool gone;
            int line = line_after_edit(buffer_bytes(&file->text), cart_file_text(file->running),
                                       file->items[i].line, &gone);
            file->items[i].running_line = gone ? 0 : line;
        }
    }
}

const Breakpoint *breakpoints_at(const Breakpoints *all, const CartFile *running, int line) {
    for (int f = 0; f < all->file_count; f++) {
        const BreakpointFile *file = &all->files[f];
        for (int i = 0; file->running == running && i < file->count; i++) {
            if (file->items[i].running_line == line) return &file->items[i];
        }
    }
    return NULL;
}
