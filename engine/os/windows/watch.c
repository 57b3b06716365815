/* News of changes in folders on Windows. */
#include "os/windows/internal.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    EVENTS = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
             FILE_NOTIFY_CHANGE_LAST_WRITE,
};

/* A folder with all that is under it. Holding each inner folder open would stop the user from
 * renaming those around it. */
typedef struct Tree {
    struct Tree *next;
    char *path;
    HANDLE folder;
    OVERLAPPED request;
    DWORD arriving[4096], events[4096];
    const FILE_NOTIFY_INFORMATION *unread; /* in `events` */
    bool listening;
} Tree;

struct OsWatch {
    Tree *trees;
    Buffer folders; /* those that were added, each with a NUL after it */
    char *path;     /* of the last change */
};

OsWatch *os_watch_open(void) {
    return memory_alloc(1, sizeof(OsWatch));
}

static bool listen_to(Tree *tree) {
    tree->request = (OVERLAPPED){0};
    return tree->listening =
               ReadDirectoryChangesW(tree->folder, tree->arriving, sizeof tree->arriving, TRUE,
                                     EVENTS, NULL, &tree->request, NULL);
}

static void drop_tree(Tree **link) {
    Tree *tree = *link;
    *link = tree->next;
    if (tree->listening && CancelIo(tree->folder)) {
        GetOverlappedResult(tree->folder, &tree->request, &(DWORD){0}, TRUE);
    }
    CloseHandle(tree->folder);
    free(tree->path);
    free(tree);
}

void os_watch_close(OsWatch *watch) {
    if (!watch) return;
    while (watch->trees) drop_tree(&watch->trees);
    buffer_free(&watch->folders);
    free(watch->path);
    free(watch);
}

static bool covers(const Tree *tree, const char *folder) {
    if (!text_starts_with(folder, tree->path)) return false;
    char next = folder[strlen(tree->path)];
    return next == '\0' || next == '/';
}

static bool was_added(const OsWatch *watch, Bytes folder) {
    const char *all = buffer_text(&watch->folders);
    for (const char *at = all; at < all + watch->folders.size; at += strlen(at) + 1) {
        if (bytes_is(folder, at)) return true;
    }
    return false;
}

bool os_watch_add(OsWatch *watch, const char *folder) {
    if (!watch) return false;
    if (!was_added(watch, bytes_of(folder)))
        buffer_append(&watch->folders, folder, strlen(folder) + 1);
    for (const Tree *tree = watch->trees; tree; tree = tree->next) {
        if (covers(tree, folder)) return true;
    }
    HANDLE handle = open_shared(folder, FILE_LIST_DIRECTORY, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED);
    if (!handle) return false;
    Tree *tree = memory_alloc(1, sizeof *tree);
    tree->next = watch->trees;
    tree->path = memory_copy_text(folder);
    tree->folder = handle;
    watch->trees = tree;
    if (listen_to(tree)) return true;
    drop_tree(&watch->trees);
    return false;
}

/* Windows does not tell when a writer closes a file, but it refuses this while there is one. */
static bool has_no_writer(const char *path) {
    wchar_t *native = to_native_path(path);
    HANDLE file = CreateFileW(native, FILE_READ_DATA, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    free(native);
    return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}

/* False if it is no news. A tree has folders that nobody asked about, and a folder counts as
 * modified whenever a file in it is. */
static bool take_event(OsWatch *watch, Tree *tree, OsChange *change) {
    const FILE_NOTIFY_INFORMATION *event = tree->unread;
    DWORD step = event->NextEntryOffset;
    tree->unread = step ? (const void *)((const char *)event + step) : NULL;
    char *name = from_wide(event->FileName, (int)(event->FileNameLength / sizeof(wchar_t)));
    free(watch->path);
    watch->path = memory_format("%s/%s", tree->path, name);
    free(name);
    os_tidy_path(watch->path);
    const char *slash = strrchr(watch->path, '/');
    if (!was_added(watch, (Bytes){(uint8_t *)watch->path, (size_t)(slash - watch->path)}))
        return false;
    OsStatus status = os_status(watch->path);
    /* What has gone may have been a folder. */
    *change = (OsChange){slash + 1, status.kind != OS_FILE,
                         status.size > 0 && status.kind == OS_FILE && has_no_writer(watch->path)};
    return status.kind != OS_FOLDER || event->Action != FILE_ACTION_MODIFIED;
}

bool os_watch_next(OsWatch *watch, OsChange *change) {
    if (!watch) return false;
    for (Tree **link = &watch->trees, *tree; (tree = *link); link = &tree->next) {
        bool lost = false;
        if (!tree->unread && HasOverlappedIoCompleted(&tree->request)) {
            DWORD size = 0;
            GetOverlappedResult(tree->folder, &tree->request, &size, FALSE);
            memcpy(tree->events, tree->arriving, size);
            tree->unread = (const void *)tree->events;
            lost = !listen_to(tree) || size == 0;
        }
        /* The news overflowed, or the folder has gone. Adding it again starts afresh. */
        if (lost) {
            drop_tree(link);
            *change = (OsChange){.is_folder = true};
            return true;
        }
        while (tree->unread) {
            if (take_event(watch, tree, change)) return true;
        }
    }
    return false;
}
