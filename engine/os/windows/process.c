/* Time and the process on Windows. */
#include "os/windows/internal.h"

#include "base/memory.h"

#include <bcrypt.h>
#include <psapi.h>
#include <shellapi.h>
#include <stdlib.h>

enum { NS_PER_UNIT = 100 }; /* the unit of Windows' times */

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION /* MinGW has it from version 11 */
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

/* Windows counts a thread's time in steps of up to this. */
#define CLOCK_STEP (16 * NS_PER_MS)

static uint64_t slept;
static HANDLE stop_event;
static volatile bool stop_asked;

/* ---- Time ---- */

uint64_t os_now(void) {
    static LARGE_INTEGER rate;
    if (!rate.QuadPart) QueryPerformanceFrequency(&rate);
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    uint64_t ticks = (uint64_t)now.QuadPart, second = (uint64_t)rate.QuadPart;
    return ticks / second * NS_PER_SECOND + ticks % second * NS_PER_SECOND / second;
}

static uint64_t in_ns(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * NS_PER_UNIT;
}

static uint64_t thread_time(void) {
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    return in_ns(kernel) + in_ns(user);
}

/* A frame is shorter than a step of the thread's own clock. So this follows the wall clock while
 * the program is awake, but never gets more than a step ahead of the thread's. */
uint64_t os_cpu_time(void) {
    static uint64_t total, ceiling, ceiling_read_at, last_awake;
    static DWORD main_thread; /* the first to ask; a task needs no finer time than the system's */
    if (!main_thread) main_thread = GetCurrentThreadId();
    if (main_thread != GetCurrentThreadId()) return thread_time();
    uint64_t awake = os_now() - slept;
    total += awake - last_awake;
    last_awake = awake;
    if (total > ceiling && awake - ceiling_read_at > NS_PER_MS) {
        ceiling = thread_time() + CLOCK_STEP;
        ceiling_read_at = awake;
    }
    if (total > ceiling) total = ceiling;
    return total;
}

void os_sleep_until(uint64_t moment) {
    static HANDLE timer;
    if (!timer) {
        timer = CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                                       TIMER_ALL_ACCESS);
    }
    if (!timer) timer = CreateWaitableTimerW(NULL, FALSE, NULL); /* before Windows 10 of 2018 */
    uint64_t now = os_now();
    if (moment <= now) return;
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)((moment - now) / NS_PER_UNIT + 1)};
    if (!SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) return;
    WaitForMultipleObjects(stop_event ? 2 : 1, (HANDLE[]){timer, stop_event}, FALSE, INFINITE);
    slept += os_now() - now;
}

/* ---- The process ---- */

void os_start(int *count, char ***words) {
    SetErrorMode(SEM_FAILCRITICALERRORS); /* an empty drive is an error, not a question */
    streams_connect();
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide) abort();
    *words = memory_alloc((size_t)*count + 1, sizeof **words);
    for (int i = 0; i < *count; i++) (*words)[i] = from_wide(wide[i], -1);
    LocalFree(wide);
}

/* Runs in a thread of its own. */
static BOOL WINAPI on_stop(DWORD cause) {
    if (stop_asked && cause != CTRL_CLOSE_EVENT) return FALSE;
    stop_asked = true;
    SetEvent(stop_event);
    /* When the terminal is closing, the process ends as soon as this returns. */
    if (cause == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return TRUE;
}

void os_catch_stop(void) {
    if (stop_event) return;
    stop_event = CreateEventW(NULL, FALSE, FALSE, NULL);
    SetConsoleCtrlHandler(on_stop, TRUE);
}

bool os_stop_asked(void) {
    return stop_asked;
}

void os_pass_on_stop(void) {
    if (stop_asked) exit((int)STATUS_CONTROL_C_EXIT);
}

int os_process_id(void) {
    return (int)GetCurrentProcessId();
}

bool os_process_exists(int id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) return GetLastError() != ERROR_INVALID_PARAMETER;
    bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return running;
}

size_t os_peak_memory(void) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

bool os_entropy(void *out, size_t size) {
    return with_errno(BCryptGenRandom(NULL, out, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) ==
                      0);
}

/* Until they are touched, the pages count only against the size of the page file. */
void *os_pages_map(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_pages_expect(void *pages, size_t size) {
    (void)pages, (void)size;
}

void os_pages_unmap(void *pages, size_t size) {
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

/* Cairn's scripts are for a Unix shell. */
bool os_run_script(const char *path) {
    (void)path;
    return false;
}
