/* Linked into games' modules only: the stock module prints nothing, and so carries no stdio. */
#include <stdio.h>

/* Unbuffered, fprintf lends stderr a local; a trap would leave it pointing into a recycled stack. */
__attribute__((constructor)) static void buffer_stderr(void) {
    static char buffer[256];
    (void)setvbuf(stderr, buffer, _IOLBF, sizeof buffer);
}
