/* Time, the process, files and the network on Unix. What only Linux has is in linux.c. */
#include "os/os.h"

#include "base/memory.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINKS = 40, ANYONE_WRITES = 0666, ANYONE_READS = 0444, ALL_MODES = 0777 };

#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23 /* Linux 5.14 has it, and older ones refuse it */
#endif

/* ---- Time ---- */

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

uint64_t os_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t os_cpu_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void os_sleep_until(uint64_t moment) {
    struct timespec until = {(time_t)(moment / NS_PER_SECOND), (long)(moment % NS_PER_SECOND)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

/* ---- The process ---- */

static volatile sig_atomic_t stop_signal;

void os_start(int *count, char ***words) {
    (void)count;
    (void)words;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int os_read_input(void *out, int size, int ms) {
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, ms) <= 0) return 0;
    ssize_t count = read(STDIN_FILENO, out, (size_t)size);
    return count > 0 ? (int)count : count < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : -1;
}

void os_window_opened(void) {
}

void os_show_failure(void) {
}

bool os_run_script(const char *path) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGPIPE, SIG_DFL);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execl(path, path, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static void on_stop(int signal_number) {
    stop_signal = signal_number;
}

void os_catch_stop(void) {
    struct sigaction once = {.sa_handler = on_stop, .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
}

bool os_stop_asked(void) {
    return stop_signal != 0;
}

void os_pass_on_stop(void) {
    if (stop_signal) raise(stop_signal);
}

bool os_process_exists(int id) {
    return kill(id, 0) == 0 || errno != ESRCH;
}

int os_process_id(void) {
    return getpid();
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

size_t os_peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss * 1024;
}

bool os_entropy(void *out, size_t size) {
    return getentropy(out, size) == 0;
}

void *os_pages_map(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void os_pages_expect(void *pages, size_t size) {
    madvise(pages, size, MADV_POPULATE_WRITE);
}

void os_pages_unmap(void *pages, size_t size) {
    munmap(pages, size);
}

/* ---- Files ---- */

void os_tidy_path(char *path) {
    (void)path;
}

size_t os_root_size(const char *path) {
    return *path == '/';
}

static OsStatus status_by(int (*look)(const char *, struct stat *), const char *path) {
    struct stat status;
    if (look(path, &status) != 0) return (OsStatus){OS_ABSENT, 0};
    OsKind kind = S_ISREG(status.st_mode)    ? OS_FILE
                  : S_ISDIR(status.st_mode)  ? OS_FOLDER
                  : S_ISLNK(status.st_mode)  ? OS_LINK
                  : S_ISFIFO(status.st_mode) ? OS_PIPE
                                             : OS_DEVICE;
    return (OsStatus){kind, (uint64_t)status.st_size,
                      (uint64_t)status.st_mtim.tv_sec * NS_PER_SECOND +
                          (uint64_t)status.st_mtim.tv_nsec};
}

OsStatus os_status(const char *path) {
    return status_by(stat, path);
}

OsStatus os_link_status(const char *path) {
    return status_by(lstat, path);
}

bool os_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

static FILE *open_stream(const char *path, int flags, const char *mode) {
    int descriptor = open(path, flags | O_CLOEXEC, ANYONE_WRITES);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !file) close(descriptor);
    return file;
}

FILE *os_open(const char *path, OsOpening opening) {
    if (opening == OS_READ) return fopen(path, "re");
    return open_stream(path, O_WRONLY | (opening == OS_CREATE ? O_CREAT | O_EXCL : O_APPEND), "w");
}

Bytes os_file_pages(const char *path, size_t limit) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return (Bytes){0};
    struct stat status;
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *pages = size <= limit ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    return pages == MAP_FAILED ? (Bytes){0} : (Bytes){pages, size};
}

bool os_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

void os_copy_mode(FILE *file, const char *model) {
    struct stat status;
    if (stat(model, &status) == 0) fchmod(fileno(file), status.st_mode & ALL_MODES);
}

/* Whoever may read it may run it. */
void os_make_executable(FILE *file) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) return;
    fchmod(fileno(file), (status.st_mode & ALL_MODES) | (status.st_mode & ANYONE_READS) >> 2);
}

bool os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool os_remove(const char *path) {
    return remove(path) == 0;
}

bool os_make_folder(const char *path) {
    return mkdir(path, ALL_MODES) == 0;
}

bool os_make_private_folder(const char *path) {
    return mkdir(path, S_IRWXU) == 0;
}

bool os_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(user, entry->d_name);
    }
    closedir(listing);
    return true;
}

char *os_real_path(const char *path) {
    return realpath(path, NULL);
}

/* A file that the process already has open, whatever it is: renaming over it would leave the
 * shell's redirection pointing at the old one. */
static bool names_descriptor(const char *path) {
    return text_starts_with(path, "/proc/") || text_starts_with(path, "/dev/fd/");
}

char *os_replaceable_path(const char *path) {
    OsKind kind = os_status(path).kind;
    if (kind == OS_ABSENT ? errno != ENOENT : kind != OS_FILE) return NULL;
    char *target = memory_copy_text(path), link[MAX_PATH_BYTES];
    for (int links = 0; links < MAX_LINKS && *target && !names_descriptor(target); links++) {
        ssize_t size = readlink(target, link, sizeof link - 1);
        if (size < 0) return target;
        const char *slash = *link == '/' ? NULL : strrchr(target, '/');
        char *next = memory_format("%.*s%.*s", slash ? (int)(slash + 1 - target) : 0, target,
                                   (int)size, link);
        free(target);
        target = next;
    }
    free(target);
    return NULL;
}

/* The XDG specification has a relative path in one of its variables ignored. */
char *os_user_folder(OsFolder folder) {
    static const struct {
        const char *variable, *usual;
    } PLACES[] = {
        [OS_CAIRN_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [OS_CAIRN_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [OS_CAIRN_CACHE] = {"XDG_CACHE_HOME", ".cache"},
    };
    const char *home = getenv("HOME");
    if (folder == OS_HOME) return home ? memory_copy_text(home) : NULL;
    const char *chosen = getenv(PLACES[folder].variable);
    if (chosen && *chosen == '/') return memory_format("%s/cairn", chosen);
    if (!home || !*home) return NULL;
    return memory_format("%s/%s/cairn", home, PLACES[folder].usual);
}

FILE *os_lock(const char *path) {
    FILE *file = open_stream(path, O_RDWR | O_CREAT, "r+");
    /* A file system that has no locks lets everyone in. */
    if (!file || flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return file;
    fclose(file);
    errno = EWOULDBLOCK;
    return NULL;
}

/* ---- The network ---- */

static uint32_t ip_of(const struct sockaddr *address) {
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

int os_interfaces(OsInterface *out, int most) {
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) return 0;
    int count = 0;
    for (const struct ifaddrs *at = all; at && count < most; at = at->ifa_next) {
        if (!at->ifa_addr || at->ifa_addr->sa_family != AF_INET) continue;
        if (!(at->ifa_flags & IFF_RUNNING)) continue;
        OsInterface *found = &out[count++];
        *found =
            (OsInterface){.ip = ip_of(at->ifa_addr), .tunnel = at->ifa_flags & IFF_POINTOPOINT};
        snprintf(found->name, sizeof found->name, "%s", at->ifa_name);
    }
    freeifaddrs(all);
    return count;
}

bool os_resolve(const char *name, uint32_t *ip, Error *error) {
    if (inet_pton(AF_INET, name, ip) == 1) return true;
    struct addrinfo *found, wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0) return error_set(error, "%s: %s", name, gai_strerror(status));
    *ip = ip_of(found->ai_addr);
    freeaddrinfo(found);
    return true;
}

/* Sockets set errno themselves. */
void os_take_socket_error(void) {
}

int os_allow_sockets(int wanted) {
    enum { OTHER_FILES = 64 };
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t needed = (rlim_t)wanted + OTHER_FILES;
    if (limit.rlim_cur >= needed) return wanted;
    limit.rlim_cur = needed < limit.rlim_max ? needed : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (int)limit.rlim_cur - OTHER_FILES;
}
