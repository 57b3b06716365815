/* Standard output and error on Windows.
 *
 * Cairn is marked as a program with windows, so that a double click opens no console. Started from
 * a terminal, it joins that terminal's console. With neither a console nor a redirection, stderr is
 * kept in a temporary file until a window opens, to be shown if the program fails first. */
#include "os/windows/internal.h"

#include "base/memory.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum { MAX_SHOWN_BYTES = 2000 };

static bool keeping_errors;
static UINT terminals_code_page;

static bool is_redirected(HANDLE handle) {
    return GetFileType(handle) != FILE_TYPE_UNKNOWN && !GetConsoleMode(handle, &(DWORD){0});
}

static void restore_code_page(void) {
    fflush(stdout);
    SetConsoleOutputCP(terminals_code_page);
}

static bool reopen(FILE *stream, const wchar_t *path, const wchar_t *mode) {
#ifndef _UCRT
    /* Wine's C library will not reopen a stream that never had a file. */
    if (stream->_file < 0) stream->_file = _open("NUL", _O_WRONLY);
#endif
    return _wfreopen(path, mode, stream) != NULL;
}

static bool keep_errors(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    return GetTempPathW(COUNT_OF(folder), folder) && GetTempFileNameW(folder, L"cai", 0, path) &&
           reopen(stderr, path, L"w+bTD"); /* D deletes it when it is closed */
}

void streams_connect(void) {
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE), errors = GetStdHandle(STD_ERROR_HANDLE);
    /* Access is denied to a process that has a console already. */
    bool has_console =
        AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED;
    if (has_console) {
        terminals_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_code_page);
    }
    const wchar_t *fallback = has_console ? L"CONOUT$" : L"NUL";
    if (!is_redirected(output)) reopen(stdout, fallback, L"w+b");
    if (!is_redirected(errors)) {
        keeping_errors = !has_console && keep_errors();
        if (!keeping_errors) reopen(stderr, fallback, L"w+b");
    }
    /* A pipe or a file gets the same bytes as on any other system. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    setvbuf(stderr, NULL, _IONBF, 0);
}

/* The linker sends every fprintf here. MinGW's own writes stderr a byte at a time, which is slow,
 * and which a console shows as broken characters where one takes several bytes. */
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list values);
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    size_t size = (size_t)int_max(vsnprintf(NULL, 0, format, again), 0);
    va_end(again);
    char *text = memory_alloc(size + 1, 1);
    vsnprintf(text, size + 1, format, values);
    bool written = fwrite(text, 1, size, stream) == size;
    free(text);
    return written ? (int)size : -1;
}

bool os_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

/* Windows cannot wait on a pipe, so this looks at it every millisecond. A file is simply read. */
int os_read_input(void *out, int size, int ms) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    uint64_t until = os_now() + (uint64_t)ms * NS_PER_MS;
    DWORD count;
    while (PeekNamedPipe(input, NULL, 0, NULL, &count, NULL) && count == 0) {
        if (os_now() >= until) return 0;
        os_sleep_until(os_now() + NS_PER_MS);
    }
    return ReadFile(input, out, (DWORD)size, &count, NULL) && count > 0 ? (int)count : -1;
}

void os_window_opened(void) {
    /* SDL unloads this at the end, when Wine's copy may still have a thread running in it. */
    LoadLibraryExW(L"xinput1_4.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (keeping_errors) reopen(stderr, L"NUL", L"wb");
    keeping_errors = false;
}

void os_show_failure(void) {
    if (!keeping_errors) return;
    char said[MAX_SHOWN_BYTES + 1] = {0};
    if (fseek(stderr, -MAX_SHOWN_BYTES, SEEK_END) != 0) rewind(stderr);
    if (fread(said, 1, MAX_SHOWN_BYTES, stderr) == 0) return;
    char *program = os_program_path();
    wchar_t *title = to_wide(strrchr(program, '/') + 1), *text = to_wide(said);
    MessageBoxW(NULL, text, title, MB_ICONERROR | MB_SETFOREGROUND);
    free(text);
    free(title);
    free(program);
}
