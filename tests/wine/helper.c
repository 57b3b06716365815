/* Does for the tests what Explorer and other Windows programs do.
 *
 *     hold FILE         opens it as a careless program would, until its own input ends
 *     click PROGRAM ... starts it with no console and no streams, and gives its exit status
 *     describe PROGRAM  prints its description and company, and a colour of each size of its icon
 *     awareness TITLE   prints 2 if that window is in the pixels of whichever screen it is on
 */
#include <windows.h>

#include <stdio.h>

static int hold(const wchar_t *path) {
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    puts(file == INVALID_HANDLE_VALUE ? "failed" : "held");
    fflush(stdout);
    return getchar() != EOF;
}

static int click(void) {
    wchar_t *command = wcsstr(GetCommandLineW(), L" click ") + wcslen(L" click ");
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION child;
    FreeConsole();
    if (!CreateProcessW(NULL, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup,
                        &child)) {
        return 99;
    }
    DWORD status;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}

static void print_property(const void *properties, const wchar_t *key) {
    wchar_t *value;
    UINT size;
    char text[1024] = "";
    if (VerQueryValueW(properties, key, (void **)&value, &size)) {
        WideCharToMultiByte(CP_UTF8, 0, value, -1, text, sizeof text, NULL, NULL);
    }
    puts(text);
}

/* The colour a quarter of the way across and down. */
static void print_icon_color(const wchar_t *path, int side) {
    HICON icon = NULL;
    PrivateExtractIconsW(path, 0, side, side, &icon, NULL, 1, 0);
    BITMAPINFO shape = {{sizeof shape.bmiHeader, side, -side, 1, 32}};
    DWORD *pixels;
    HDC canvas = CreateCompatibleDC(NULL);
    SelectObject(canvas,
                 CreateDIBSection(canvas, &shape, DIB_RGB_COLORS, (void **)&pixels, NULL, 0));
    DrawIconEx(canvas, 0, 0, icon, side, side, 0, NULL, DI_NORMAL);
    GdiFlush();
    printf("%06lx\n", pixels[side / 4 * side + side / 4] & 0xffffff);
}

static int describe(const wchar_t *path) {
    static char properties[65536];
    if (!GetFileVersionInfoW(path, 0, sizeof properties, properties)) return 1;
    print_property(properties, L"\\StringFileInfo\\040904b0\\FileDescription");
    print_property(properties, L"\\StringFileInfo\\040904b0\\CompanyName");
    for (int side = 16; side <= 256; side *= 4) print_icon_color(path, side);
    return 0;
}

static int print_awareness(const wchar_t *title) {
    DPI_AWARENESS_CONTEXT context = GetWindowDpiAwarenessContext(FindWindowW(NULL, title));
    printf("%d\n", GetAwarenessFromDpiAwarenessContext(context));
    return 0;
}

int wmain(int count, wchar_t **words) {
    if (count < 3) return 2;
    if (wcscmp(words[1], L"hold") == 0) return hold(words[2]);
    if (wcscmp(words[1], L"awareness") == 0) return print_awareness(words[2]);
    return wcscmp(words[1], L"click") == 0 ? click() : describe(words[2]);
}
