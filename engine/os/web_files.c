/* Files in a page's Worker. They are in memory, in host/web/worker/files.js, from where the page
 * keeps them or hands them over. There are no links, modes or other processes. */
#include "os/os.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

#define WORKING_FOLDER "/cairn-carts"
#define FILES(name) __attribute__((import_module("page"), import_name("files_" #name))) files_##name

/* Each takes a path that is absolute and tidy. Those that change anything trust the caller. */
OsKind FILES(kind)(const char *path);
size_t FILES(size)(const char *path);
double FILES(stamp)(const char *path);
bool FILES(writable)(const char *path);
void FILES(read)(const char *path, void *out);
void FILES(write)(const char *path, const void *data, size_t size);
void FILES(make_folder)(const char *path);
void FILES(remove)(const char *path);
void FILES(rename)(const char *from, const char *to);
char *FILES(list)(const char *path); /* the names, with a '/' after each */
int FILES(outside_changes)(void);    /* how often the page has sent any */

typedef struct {
    char text[MAX_PATH_BYTES];
} Path;

/* One that is too long comes out empty, which names nothing. */
static Path resolve(const char *given) {
    Path path = {WORKING_FOLDER};
    size_t end = *given == '/' ? 0 : strlen(path.text);
    if (!*given || end + strlen(given) + 1 >= sizeof path.text) return (Path){""};
    for (size_t size; *given; given += size + (given[size] == '/')) {
        Bytes part = {(const uint8_t *)given, size = strcspn(given, "/")};
        if (bytes_is(part, "..")) {
            while (end > 0 && path.text[--end] != '/') continue;
        } else if (size > 0 && !bytes_is(part, ".")) {
            end += (size_t)sprintf(path.text + end, "/%.*s", BYTES_ARGS(part));
        }
    }
    strcpy(path.text + end, end ? "" : "/");
    return path;
}

static bool fail(int number) {
    errno = number;
    return false;
}

static bool is_a(OsKind wanted, const Path *path) {
    OsKind kind = files_kind(path->text);
    return kind == wanted || fail(kind == OS_ABSENT   ? ENOENT
                                  : kind == OS_FOLDER ? EISDIR
                                                      : ENOTDIR);
}

static bool may_change(const Path *path) {
    Path parent = *path;
    char *slash = strrchr(parent.text, '/');
    if (slash) slash[slash == parent.text] = '\0';
    return is_a(OS_FOLDER, &parent) && (files_writable(path->text) || fail(EROFS));
}

static bool may_make(const Path *path) {
    return (files_kind(path->text) == OS_ABSENT || fail(EEXIST)) && may_change(path);
}

void os_tidy_path(char *path) {
    (void)path;
}

size_t os_root_size(const char *path) {
    return *path == '/';
}

OsStatus os_status(const char *given) {
    Path path = resolve(given);
    OsKind kind = files_kind(path.text);
    if (kind == OS_ABSENT) errno = ENOENT;
    if (kind != OS_FILE) return (OsStatus){kind};
    return (OsStatus){kind, files_size(path.text), (uint64_t)files_stamp(path.text)};
}

OsStatus os_link_status(const char *path) {
    return os_status(path);
}

bool os_may_write(const char *path) {
    return files_writable(resolve(path).text) || fail(EROFS);
}

/* ---- Streams, each of which holds its whole file until it is closed ---- */

typedef struct {
    char *written_to; /* NULL if it is only read */
    Buffer data;
    size_t read;
} Stream;

static ssize_t stream_read(void *user, char *out, size_t size) {
    Stream *stream = user;
    if (size > stream->data.size - stream->read) size = stream->data.size - stream->read;
    if (size > 0) memcpy(out, stream->data.data + stream->read, size);
    stream->read += size;
    return (ssize_t)size;
}

static ssize_t stream_write(void *stream, const char *data, size_t size) {
    buffer_append(&((Stream *)stream)->data, data, size);
    return (ssize_t)size;
}

static int stream_close(void *user) {
    Stream *stream = user;
    if (stream->written_to) files_write(stream->written_to, stream->data.data, stream->data.size);
    free(stream->written_to);
    buffer_free(&stream->data);
    free(stream);
    return 0;
}

static FILE *open_stream(Stream stream) {
    cookie_io_functions_t calls = {stream_read, stream_write, NULL, stream_close};
    return fopencookie(memory_copy(&stream, sizeof stream), stream.written_to ? "w" : "r", calls);
}

FILE *os_open(const char *given, OsOpening opening) {
    Path path = resolve(given);
    if (opening == OS_CREATE ? !may_make(&path) : !is_a(OS_FILE, &path)) return NULL;
    if (opening == OS_APPEND && !may_change(&path)) return NULL;
    if (opening == OS_CREATE) files_write(path.text, NULL, 0);
    Stream stream = {opening == OS_READ ? NULL : memory_copy_text(path.text)};
    files_read(path.text, buffer_extend(&stream.data, files_size(path.text)));
    return open_stream(stream);
}

/* Other tabs cannot be held off. The page sees to it that none writes over another's work. */
FILE *os_lock(const char *path) {
    (void)path;
    return open_stream((Stream){0});
}

bool os_sync(FILE *file) {
    return file != NULL;
}

void os_copy_mode(FILE *file, const char *model) {
    (void)file, (void)model;
}

void os_make_executable(FILE *file) {
    (void)file;
}

/* ---- Names and folders ---- */

static bool is_empty(const Path *folder) {
    char *names = files_list(folder->text);
    bool empty = !*names;
    free(names);
    return empty || fail(ENOTEMPTY);
}

bool os_rename(const char *old_name, const char *new_name) {
    Path from = resolve(old_name), to = resolve(new_name);
    OsKind kind = files_kind(from.text);
    if (kind == OS_ABSENT) return fail(ENOENT);
    if (!may_change(&from) || !may_change(&to)) return false;
    if (files_kind(to.text) != OS_ABSENT && !(is_a(kind, &to) && is_empty(&to))) return false;
    files_rename(from.text, to.text);
    return true;
}

bool os_remove(const char *given) {
    Path path = resolve(given);
    if (files_kind(path.text) == OS_ABSENT) return fail(ENOENT);
    if (!may_change(&path) || !is_empty(&path)) return false;
    files_remove(path.text);
    return true;
}

bool os_make_folder(const char *given) {
    Path path = resolve(given);
    if (!may_make(&path)) return false;
    files_make_folder(path.text);
    return true;
}

bool os_make_private_folder(const char *path) {
    return os_make_folder(path);
}

bool os_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    Path path = resolve(folder);
    if (!is_a(OS_FOLDER, &path)) return false;
    char *names = files_list(path.text);
    for (char *name = names, *end; (end = strchr(name, '/')); name = end + 1) {
        *end = '\0';
        visit(user, name);
    }
    free(names);
    return true;
}

char *os_real_path(const char *path) {
    return os_exists(path) ? os_replaceable_path(path) : NULL;
}

char *os_replaceable_path(const char *path) {
    return memory_copy_text(resolve(path).text);
}

char *os_program_path(void) {
    return memory_copy_text("/cairn");
}

char *os_user_folder(OsFolder folder) {
    if (folder == OS_CAIRN_CACHE) return NULL;
    return memory_copy_text(folder == OS_HOME ? "" : folder == OS_CAIRN_DATA ? "/data" : "/config");
}

/* ---- News, which is only that something has changed somewhere ---- */

struct OsWatch {
    int seen;
};

OsWatch *os_watch_open(void) {
    return memory_copy(&(OsWatch){files_outside_changes()}, sizeof(OsWatch));
}

void os_watch_close(OsWatch *watch) {
    free(watch);
}

bool os_watch_add(OsWatch *watch, const char *folder) {
    (void)folder;
    return watch != NULL;
}

bool os_watch_next(OsWatch *watch, OsChange *change) {
    if (!watch || watch->seen == files_outside_changes()) return false;
    watch->seen = files_outside_changes();
    *change = (OsChange){.whole = true};
    return true;
}
