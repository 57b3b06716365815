/* cairn.com, a program of its own, which runs the cairn.exe beside it and gives its exit status.
 *
 * A terminal does not wait for a program that is marked as having windows, as cairn.exe is. But it
 * waits for this one, and for the command `cairn` it tries the ending .com before .exe. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdio.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

/* cairn.exe hears of Ctrl+C too. This one stays until that has finished its files. */
static BOOL WINAPI outlast(DWORD cause) {
    if (cause == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return TRUE;
}

/* Ending this process then ends the other. */
static void tie_to_self(HANDLE process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

int main(void) {
    static wchar_t program[LONGEST_PATH];
    DWORD length = GetModuleFileNameW(NULL, program, LONGEST_PATH);
    wcscpy(program + length - wcslen(L"com"), L"exe");
    SetConsoleCtrlHandler(outlast, TRUE);
    STARTUPINFOW startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION child;
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup,
                        &child)) {
        fputs("cairn: cannot start cairn.exe, which must be in the same folder as cairn.com\n",
              stderr);
        return 1;
    }
    tie_to_self(child.hProcess);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
