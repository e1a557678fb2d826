/* Preloaded into a server: whenever a file is synced, copies it to NAME.synced. That is all that a power cut leaves. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int fsync(int file) {
    char link[64], path[4096] = {0}, partial[4200], synced[4200], block[65536];
    struct stat status;
    if (fstat(file, &status) || !S_ISREG(status.st_mode)) return 0;
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) < 0) return -1;
    snprintf(partial, sizeof partial, "%s.partial", path);
    snprintf(synced, sizeof synced, "%s.synced", path);
    int copy = open(partial, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ssize_t size;
    for (off_t at = 0; (size = pread(file, block, sizeof block, at)) > 0; at += size)
        if (write(copy, block, size) != size) return -1;
    close(copy);
    return rename(partial, synced);
}

int fdatasync(int file) { return fsync(file); }
