// Served in place of a script of another build. It never finishes, so that whatever asked for it just waits.
// The delay keeps a page from spinning while a cluster runs two builds.
await new Promise(() => setTimeout(() => location.reload(), 1000));
