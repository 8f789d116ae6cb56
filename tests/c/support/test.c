#include "support/test.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 1024 };

static struct {
    const char *name;
    void (*body)(void);
} tests[MAX_TESTS];
static int test_count;
static const char *running = "";
static long allocations, allocations_left = -1;

void test_register(const char *name, void (*body)(void)) {
    CHECK(test_count < MAX_TESTS);
    tests[test_count].name = name;
    tests[test_count++].body = body;
}

void test_fail(const char *file, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    printf("FAIL %s\n%s:%d: ", running, file, line);
    vprintf(format, values); /* NOLINT(clang-analyzer-valist.Uninitialized): started above */
    va_end(values);
    printf("\n");
    (void)fflush(stdout);
    _Exit(1);
}

void test_check_near(const char *file, int line, const char *expression, double got, double want, double tolerance) {
    if (got == want || fabs(got - want) <= tolerance) return;
    test_fail(file, line, "%s is %.17g, not %.17g", expression, got, want);
}

/* SplitMix64. */
double test_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

void test_fail_allocations_after(long count) { allocations_left = count; }
long test_allocation_count(void) { return allocations; }

static bool may_allocate(void) {
    allocations++;
    if (allocations_left == 0) return false;
    if (allocations_left > 0) allocations_left--;
    return true;
}

/* The linker sends the engine's allocations through these. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *wrapped_malloc(size_t size) __asm__("__wrap_malloc");
void *wrapped_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *wrapped_realloc(void *block, size_t size) __asm__("__wrap_realloc");

void *wrapped_malloc(size_t size) { return may_allocate() ? real_malloc(size) : NULL; }
void *wrapped_calloc(size_t count, size_t size) { return may_allocate() ? real_calloc(count, size) : NULL; }
void *wrapped_realloc(void *block, size_t size) { return may_allocate() ? real_realloc(block, size) : NULL; }

static int run_tests(const char *filter) {
    int passed = 0;
    for (int i = 0; i < test_count; i++) {
        if (!strstr(tests[i].name, filter)) continue;
        running = tests[i].name;
        tests[i].body();
        allocations_left = -1;
        printf("ok %s\n", running);
        passed++;
    }
    printf("%d passed, 0 failed\n", passed);
    return passed == 0;
}

#ifdef __wasm__
long test_setting(const char *name, long fallback) {
    (void)name;
    return fallback;
}

__attribute__((export_name("run_tests"))) int run_all_tests(void) { return run_tests(""); }
#else
long test_setting(const char *name, long fallback) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : fallback;
}

int main(int count, char **arguments) { return run_tests(count > 1 ? arguments[1] : ""); }
#endif
