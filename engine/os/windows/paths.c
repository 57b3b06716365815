/* Paths on Windows, and the places that it gives a program. */
#include "os/windows/internal.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <shlobj.h>
#include <stdlib.h>

enum { LONGEST_PATH = 32768 };

wchar_t *to_wide(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = memory_alloc((size_t)length + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *from_wide(const wchar_t *text, int length) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, length, NULL, 0, NULL, NULL);
    char *narrow = memory_alloc((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, length, narrow, size, NULL, NULL);
    return narrow;
}

void os_tidy_path(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    const char *rest = path;
    if (text_starts_with(path, "//?/UNC/")) {
        rest += strlen("//?/UNC/");
        path += strlen("//");
    } else if (text_starts_with(path, "//?/") && path[4] && path[5] == ':') {
        rest += strlen("//?/");
    }
    memmove(path, rest, strlen(rest) + 1);
}

size_t os_root_size(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':') return path[2] == '/' ? 3 : 2;
    if (!text_starts_with(path, "//")) return *path == '/';
    const char *share = strchr(path + 2, '/'), *end = share ? strchr(share + 1, '/') : NULL;
    return end ? (size_t)(end + 1 - path) : strlen(path);
}

static char *full_path(const char *path) {
    wchar_t *given = to_wide(path), *full = memory_alloc(MAX_PATH_BYTES, sizeof *full);
    if (GetFullPathNameW(given, MAX_PATH_BYTES, full, NULL) >= MAX_PATH_BYTES) *full = L'\0';
    char *text = from_wide(full, -1);
    free(full);
    free(given);
    return text;
}

wchar_t *to_native_path(const char *path) {
    char *full = full_path(path);
    /* Windows takes "game/aux.lua" for a device, and would do the same with no folder of that
     * name. So it is asked about a file within, which is then cut off. Only the likes of a bare
     * "NUL" stay devices. */
    if (text_starts_with(full, "\\\\.\\") && strpbrk(path, "/.") && !text_starts_with(path, "//")) {
        char *inner = memory_format("%s/x", path);
        free(full);
        full = full_path(inner);
        free(inner);
        if (*full) full[strlen(full) - strlen("/x")] = '\0';
    }
    bool as_it_is =
        !*full || text_starts_with(full, "\\\\.\\") || text_starts_with(full, "\\\\?\\");
    char *prefixed = as_it_is        ? memory_copy_text(full)
                     : *full == '\\' ? memory_format("\\\\?\\UNC%s", full + 1)
                                     : memory_format("\\\\?\\%s", full);
    wchar_t *native = to_wide(prefixed);
    free(prefixed);
    free(full);
    return native;
}

char *from_native_path(const wchar_t *path) {
    char *ours = from_wide(path, -1);
    os_tidy_path(ours);
    return ours;
}

char *os_real_path(const char *path) {
    HANDLE file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) return NULL;
    wchar_t *native = memory_alloc(LONGEST_PATH, sizeof *native);
    /* Some RAM disks and virtual drives cannot tell. They have no links either. */
    if (!GetFinalPathNameByHandleW(file, native, LONGEST_PATH, FILE_NAME_NORMALIZED)) {
        free(native);
        native = to_native_path(path);
    }
    CloseHandle(file);
    char *real = from_native_path(native);
    free(native);
    size_t size = strlen(real);
    if (size > os_root_size(real) && real[size - 1] == '/') real[size - 1] = '\0';
    return real;
}

char *os_program_path(void) {
    wchar_t *native = memory_alloc(LONGEST_PATH, sizeof *native);
    GetModuleFileNameW(NULL, native, LONGEST_PATH);
    char *started_as = from_native_path(native), *real = os_real_path(started_as);
    free(native);
    if (real) free(started_as);
    return real ? real : started_as;
}

char *os_user_folder(OsFolder folder) {
    wchar_t *native;
    const KNOWNFOLDERID *id = folder == OS_HOME          ? &FOLDERID_Profile
                              : folder == OS_CAIRN_CACHE ? &FOLDERID_LocalAppData
                                                         : &FOLDERID_RoamingAppData;
    char *base = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, NULL, &native) == S_OK
                     ? from_native_path(native)
                     : NULL;
    CoTaskMemFree(native);
    if (!base || folder == OS_HOME) return base;
    char *ours = memory_format("%s/Cairn", base);
    free(base);
    return ours;
}
