/* All that Cairn asks of an operating system. Each system has files of its own in this folder, and
 * no other folder includes a system's headers.
 *
 * Paths are UTF-8, with '/' between folders. A call that fails gives false or NULL and sets errno.
 * Text that a call returns is released with free(). */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define OS_IS_WINDOWS true
/* Its C library has no words for some errors, and misleading ones for others. */
const char *os_error_words(int number);
#define strerror os_error_words
#else
#define OS_IS_WINDOWS false
#endif

#ifdef __EMSCRIPTEN__
#define OS_IS_PAGE true
#else
#define OS_IS_PAGE false
#endif

/* ---- Time, in nanoseconds from no particular moment ---- */

#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND (1000 * NS_PER_MS)

uint64_t os_now(void);

/* The time that this thread has run for, which other programs do not add to. */
uint64_t os_cpu_time(void);

/* It may return early, when the program is asked to stop. */
void os_sleep_until(uint64_t moment);

/* ---- The process ---- */

/* Call it first, with main's arguments, which it leaves as UTF-8. From then on a closed pipe or a
 * full quota is an error, not the end. */
void os_start(int *count, char ***words);

/* After a double click on Windows nobody sees stderr. There os_show_failure puts what was written
 * to it in a message box, unless os_window_opened has said that a window is there to show it. */
void os_window_opened(void);
void os_show_failure(void);

/* Runs a shell script to its end, with its output on stderr. False if it fails. */
bool os_run_script(const char *path);

/* After os_catch_stop, the first Ctrl+C or request to terminate only makes os_stop_asked true,
 * which leaves time to write files. os_pass_on_stop then ends the process as that would have. */
void os_catch_stop(void);
bool os_stop_asked(void);
void os_pass_on_stop(void);

int os_process_id(void);
bool os_process_exists(int id);
bool os_is_terminal(FILE *stream);
size_t os_peak_memory(void);

/* Waits up to `ms` for standard input. Returns the bytes read, which may be 0, or -1 at its end. */
int os_read_input(void *out, int size, int ms);

/* Bytes that nobody can guess. */
bool os_entropy(void *out, size_t size);

/* A large run of memory, which takes real memory only as it is used. NULL if there is no room. Its
 * address differs from run to run, and in a page it may not be zeroed. */
void *os_pages_map(size_t size);
/* Says that the first `size` bytes of new pages will soon be written. Some systems supply them more
 * quickly all at once. */
void os_pages_expect(void *pages, size_t size);
void os_pages_unmap(void *pages, size_t size);

/* ---- Files ---- */

enum { MAX_PATH_BYTES = 4096 };

/* Makes a path that a user typed or dropped into one of ours, in place. */
void os_tidy_path(char *path);

/* How much of a path is its root, such as "/", "C:/" or "//server/share/". 0 if it is relative. */
size_t os_root_size(const char *path);

typedef enum { OS_ABSENT, OS_FILE, OS_FOLDER, OS_LINK, OS_PIPE, OS_DEVICE } OsKind;

typedef struct {
    OsKind kind; /* OS_ABSENT on any failure */
    uint64_t size;
    uint64_t modified; /* in units of the system's own, so good only for comparing */
} OsStatus;

/* The first follows a symbolic link, and the second tells of the link itself. */
OsStatus os_status(const char *path);
OsStatus os_link_status(const char *path);

static inline bool os_exists(const char *path) {
    return os_status(path).kind != OS_ABSENT;
}

bool os_may_write(const char *path);

/* OS_CREATE fails if the file exists, and OS_APPEND if it does not. */
typedef enum { OS_READ, OS_CREATE, OS_APPEND } OsOpening;
FILE *os_open(const char *path, OsOpening opening);

/* A file's bytes, to read and not to write, which os_pages_unmap releases. They have no data if it
 * is empty or over `limit`. Meanwhile the file may be replaced or removed, but not written. */
Bytes os_file_pages(const char *path, size_t limit);

/* Waits until what was flushed is on the disk. */
bool os_sync(FILE *file);

/* Each does nothing on a file system that has no modes. */
void os_copy_mode(FILE *file, const char *model);
void os_make_executable(FILE *file);

/* Replaces any file at `to`, in one step. */
bool os_rename(const char *from, const char *to);

/* A file, or an empty folder. */
bool os_remove(const char *path);
bool os_make_folder(const char *path);

/* One that other users cannot look into. */
bool os_make_private_folder(const char *path);

/* The names in a folder, in no order and without "." and "..". */
bool os_list(const char *folder, void (*visit)(void *user, const char *name), void *user);

/* Absolute, and free of links. The file must exist. */
char *os_real_path(const char *path);

/* The name to rename a file onto so that it replaces `path`, which need not exist: links are
 * followed. NULL if there is none, as for a pipe or /dev/stdout. */
char *os_replaceable_path(const char *path);

/* The running program's own file. */
char *os_program_path(void);

/* NULL if the user has none. Cairn's own may not exist yet. */
typedef enum { OS_HOME, OS_CAIRN_DATA, OS_CAIRN_CONFIG, OS_CAIRN_CACHE } OsFolder;
char *os_user_folder(OsFolder folder);

/* Makes the file if need be, and holds it against other processes until it is closed. If another
 * has it, errno is EWOULDBLOCK. */
FILE *os_lock(const char *path);

/* ---- News of changes in folders ---- */

typedef struct OsWatch OsWatch;

typedef struct {
    const char *name; /* within its folder; NULL if the news is of the folder itself */
    bool is_folder;
    bool whole; /* the writer has finished with it */
} OsChange;

/* NULL if the system has no such news. The other calls take that too, and do nothing. */
OsWatch *os_watch_open(void);
void os_watch_close(OsWatch *watch);
bool os_watch_add(OsWatch *watch, const char *folder);

/* False if there is none yet. The name lasts until the next call. */
bool os_watch_next(OsWatch *watch, OsChange *change);

/* ---- The network. An `ip` is an IPv4 address in the network's byte order. ---- */

typedef struct {
    char name[16];
    uint32_t ip;
    bool tunnel;
} OsInterface;

/* Those that are running. Returns how many it wrote. */
int os_interfaces(OsInterface *out, int most);

/* Asks the system's resolver, and waits for it, only if `name` is not a number. */
bool os_resolve(const char *name, uint32_t *ip, Error *error);

/* Sets errno to the reason that a library's last call on a socket failed. */
void os_take_socket_error(void);

enum { OS_NO_SOCKET = -1, OS_IP_TEXT = 46 };

/* Listens for TCP at a number of either IP version, or with NULL on all of the machine's addresses.
 * A `port` of 0 becomes the one that was picked. */
int os_listen(const char *ip, uint16_t *port);

/* A socket that never blocks, or OS_NO_SOCKET if nobody is calling. An IPv6 `caller` is given as
 * its /64 network, since one machine may have all of that. */
int os_accept(int listener, char caller[OS_IP_TEXT]);
void os_close_socket(int socket);

/* Asks to have so many open at once. Returns how many the system allows, up to that. */
int os_allow_sockets(int wanted);

/* ---- A WebSocket that this machine opens, as a stream of bytes each way ---- */

typedef struct OsWebSocket OsWebSocket;

/* `host` is a name or a number, without brackets. Any failure shows in the exchange. */
OsWebSocket *os_websocket_open(bool secure, const char *host, uint16_t port, const char *path);
void os_websocket_close(OsWebSocket *self);

/* The causes of failure that a person can act on. Others leave the error empty. */
#define OS_WEBSOCKET_UNTRUSTED "its certificate is not trusted, or is not for that name"
#define OS_WEBSOCKET_REFUSED "it answered with HTTP status %u, and not as a relay or a host does"

/* Sends `out` and empties it, unless the network is behind, and appends to `in` what has come. It
 * is waiting until the socket opens, done while it is open, and failed ever after. */
Progress os_websocket_exchange(OsWebSocket *self, Buffer *out, Buffer *in, Error *error);
