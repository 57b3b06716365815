/* Files and folders on Windows. */
#include "os/windows/internal.h"

#include "base/file_name.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

/* Virus scanners and search indexers hold each new file for a moment, so a call that finds its file
 * in use is tried again. A folder is in use while any file in it is. */
#define FILE_PATIENCE (100 * NS_PER_MS)
#define FOLDER_PATIENCE (3 * NS_PER_SECOND)
#define BUSY_PAUSE (10 * NS_PER_MS)

/* Pauses and gives true if the call should be tried again. A caller that keeps coming back, as a
 * game with a save to write does, is held up only the first time. */
static bool waited_for_turn(uint64_t deadline) {
    static uint64_t impatient_until;
    uint64_t now = os_now();
    if (errno != EBUSY) return false;
    if (now > deadline || now < impatient_until) {
        impatient_until = now + NS_PER_SECOND;
        return false;
    }
    os_sleep_until(now + BUSY_PAUSE);
    return true;
}

HANDLE open_shared(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wchar_t *native = to_native_path(path);
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = CreateFileW(native, access, sharing, NULL, creation, flags, NULL);
    bool opened = with_errno(file != INVALID_HANDLE_VALUE);
    free(native);
    return opened ? file : NULL;
}

/* The long form of a path can make a file that no other program could open or delete. */
static bool may_be_made(const char *path) {
    if (!file_name_flaw(bytes_of(path_leaf(path + os_root_size(path))))) return true;
    errno = EILSEQ;
    return false;
}

/* ---- What is at a path ---- */

static OsStatus status_of(DWORD attributes, DWORD size_high, DWORD size_low, FILETIME written) {
    return (OsStatus){.kind = attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE,
                      .size = (uint64_t)size_high << 32 | size_low,
                      .modified = (uint64_t)written.dwHighDateTime << 32 | written.dwLowDateTime};
}

static OsStatus status_beyond_link(const char *path) {
    HANDLE file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) return (OsStatus){.kind = OS_ABSENT};
    BY_HANDLE_FILE_INFORMATION facts;
    bool known = with_errno(GetFileInformationByHandle(file, &facts));
    CloseHandle(file);
    return known ? status_of(facts.dwFileAttributes, facts.nFileSizeHigh, facts.nFileSizeLow,
                             facts.ftLastWriteTime)
                 : (OsStatus){.kind = OS_ABSENT};
}

/* The files of OneDrive and its like are reparse points too, but stand for no other name. */
static bool is_link(const wchar_t *native) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(native, &entry);
    if (search == INVALID_HANDLE_VALUE) return false;
    FindClose(search);
    return IsReparseTagNameSurrogate(entry.dwReserved0);
}

static OsStatus look_at(const char *path, bool follow) {
    wchar_t *native = to_native_path(path);
    WIN32_FILE_ATTRIBUTE_DATA facts;
    OsStatus status = {.kind = OS_ABSENT};
    if (wcsncmp(native, L"\\\\.\\", 4) == 0) {
        status.kind = OS_DEVICE;
    } else if (with_errno(GetFileAttributesExW(native, GetFileExInfoStandard, &facts))) {
        status = status_of(facts.dwFileAttributes, facts.nFileSizeHigh, facts.nFileSizeLow,
                           facts.ftLastWriteTime);
        if (facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && is_link(native)) {
            status = follow ? status_beyond_link(path) : (OsStatus){.kind = OS_LINK};
        }
    }
    free(native);
    return status;
}

OsStatus os_status(const char *path) {
    return look_at(path, true);
}

OsStatus os_link_status(const char *path) {
    return look_at(path, false);
}

/* For a folder, this right is that of adding a file. */
bool os_may_write(const char *path) {
    HANDLE file = open_shared(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file) CloseHandle(file);
    return file || errno == EBUSY;
}

char *os_replaceable_path(const char *path) {
    OsKind kind = os_status(path).kind;
    if (kind == OS_FILE) return os_real_path(path);
    if (kind != OS_ABSENT || errno != ENOENT || !*path || !may_be_made(path)) return NULL;
    return memory_copy_text(path);
}

bool os_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    char *pattern = memory_format("%s/*", folder);
    wchar_t *native = to_native_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(native, &entry);
    bool found = search != INVALID_HANDLE_VALUE;
    /* An empty drive has not even the two names of dots. */
    bool listed = with_errno(found || GetLastError() == ERROR_FILE_NOT_FOUND);
    for (bool more = found; more; more = FindNextFileW(search, &entry)) {
        char *name = from_wide(entry.cFileName, -1);
        if (strcmp(name, ".") && strcmp(name, "..")) visit(user, name);
        free(name);
    }
    if (found) FindClose(search);
    free(native);
    free(pattern);
    return listed;
}

/* ---- Open files ---- */

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
}

static FILE *open_stream(const char *path, DWORD access, DWORD creation, const char *mode) {
    HANDLE file;
    for (uint64_t deadline = os_now() + FILE_PATIENCE;
         !(file = open_shared(path, access, creation, 0));) {
        if (waited_for_turn(deadline)) continue;
        if (errno == EACCES) errno = os_status(path).kind == OS_FOLDER ? EISDIR : EACCES;
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0) CloseHandle(file);
    if (descriptor >= 0 && !stream) _close(descriptor);
    return stream;
}

FILE *os_open(const char *path, OsOpening opening) {
    if (opening == OS_READ) return open_stream(path, GENERIC_READ, OPEN_EXISTING, "rb");
    if (os_status(path).kind != OS_DEVICE && !may_be_made(path)) return NULL;
    if (opening == OS_CREATE) return open_stream(path, GENERIC_WRITE, CREATE_NEW, "wb");
    FILE *file = open_stream(path, GENERIC_WRITE, OPEN_EXISTING, "wb");
    if (file) fseek(file, 0, SEEK_END);
    return file;
}

/* A copy, since Windows would not let a mapped file be replaced. */
Bytes os_file_pages(const char *path, size_t limit) {
    size_t size = os_status(path).size;
    FILE *file = size <= limit ? os_open(path, OS_READ) : NULL;
    if (!file) return (Bytes){0};
    void *pages = os_pages_map(size);
    Bytes bytes = {pages, pages ? fread(pages, 1, size, file) : 0};
    fclose(file);
    return bytes;
}

bool os_sync(FILE *file) {
    return with_errno(FlushFileBuffers(handle_of(file)) || GetLastError() == ERROR_NOT_SUPPORTED ||
                      GetLastError() == ERROR_INVALID_FUNCTION);
}

void os_copy_mode(FILE *file, const char *model) {
    (void)file;
    (void)model;
}

void os_make_executable(FILE *file) {
    (void)file;
}

/* A lock also keeps readers from the bytes that it covers, so it is on one far past the end. */
FILE *os_lock(const char *path) {
    FILE *file = open_stream(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, "r+b");
    if (!file || LockFile(handle_of(file), 0, 1, 1, 0) || GetLastError() != ERROR_LOCK_VIOLATION) {
        return file;
    }
    fclose(file);
    errno = EWOULDBLOCK;
    return NULL;
}

/* ---- Names ---- */

bool os_rename(const char *from, const char *to) {
    if (!may_be_made(to)) return false;
    wchar_t *old_name = to_native_path(from), *new_name = to_native_path(to);
    bool renamed, is_folder = os_status(from).kind == OS_FOLDER;
    for (uint64_t deadline = os_now() + (is_folder ? FOLDER_PATIENCE : FILE_PATIENCE);;) {
        DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
        renamed = with_errno(MoveFileExW(old_name, new_name, flags));
        /* Replacing an open file, or moving its folder, is called a lack of permission. */
        if (!renamed && errno == EACCES) {
            OsKind there = os_status(to).kind;
            bool in_use = is_folder ? there == OS_ABSENT : there == OS_FILE && os_may_write(to);
            errno = in_use ? EBUSY : EACCES;
        }
        if (renamed || !waited_for_turn(deadline)) break;
    }
    free(old_name);
    free(new_name);
    return renamed;
}

bool os_remove(const char *path) {
    wchar_t *native = to_native_path(path);
    DWORD attributes = GetFileAttributesW(native);
    bool is_folder = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
    bool removed;
    for (uint64_t deadline = os_now() + FILE_PATIENCE;;) {
        removed = with_errno(is_folder ? RemoveDirectoryW(native) : DeleteFileW(native));
        if (removed || !waited_for_turn(deadline)) break;
    }
    free(native);
    return removed;
}

bool os_make_folder(const char *path) {
    if (!may_be_made(path)) return false;
    wchar_t *native = to_native_path(path);
    bool made = with_errno(CreateDirectoryW(native, NULL));
    free(native);
    return made;
}

/* Other users are already kept out of all that is in the user's profile. */
bool os_make_private_folder(const char *path) {
    return os_make_folder(path);
}
