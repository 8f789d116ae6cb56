/* A small test runner. Each TEST registers itself, and the first failed check ends the program. */
#ifndef TL_TEST_H
#define TL_TEST_H

#include <stdbool.h>
#include <stdint.h>

#define TEST(name) \
    static void name(void); \
    __attribute__((constructor)) static void register_##name(void) { test_register(#name, name); } \
    static void name(void)

#define CHECKF(condition, ...) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECKF(condition, "%s", #condition)
#define CHECK_NEAR(got, want, tolerance) \
    test_check_near(__FILE__, __LINE__, #got, (double)(got), (double)(want), tolerance)
#define CHECK_EQUAL(got, want) CHECK_NEAR(got, want, 0)

/* A number from the environment in native builds, such as a count of seeds for a long run. */
long test_setting(const char *name, long fallback);
/* The next number of a seeded sequence, in [0, 1). */
double test_random(uint64_t *state);
static inline double test_between(uint64_t *state, double low, double high) {
    return low + (high - low) * test_random(state);
}
/* Lets `count` more allocations succeed, then fails all. -1 ends that, as does the end of the test. */
void test_fail_allocations_after(long count);
/* How many times malloc, calloc and realloc have been called. */
long test_allocation_count(void);

void test_register(const char *name, void (*body)(void));
__attribute__((format(printf, 3, 4))) _Noreturn void test_fail(const char *file, int line, const char *format, ...);
void test_check_near(const char *file, int line, const char *expression, double got, double want, double tolerance);

#endif
