#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tickloom/sight.h>

#include "support.h"

enum { SIDE = 60, CELLS = SIDE * SIDE, PRIMES = 3000 };

static tl_caves_def caves;
static uint8_t cells[CELLS];
static uint32_t primes[PRIMES], limit;
static size_t prime_count, prime_capacity;

static double generate(__attribute__((unused)) void *unused) { return tl_generate_caves(&caves, cells); }
static double sift(__attribute__((unused)) void *unused) {
    return tl_sieve(limit, primes, prime_capacity, &prime_count);
}

/* Turns the floor that straight steps reach from `start` into rock. */
static void flood(int start) {
    static int stack[4 * CELLS + 1];
    int count = 0;
    stack[count++] = start;
    while (count > 0) {
        int i = stack[--count];
        if (!cells[i]) continue;
        cells[i] = 0;
        const int steps[] = {1, -1, caves.width, -caves.width};
        for (int j = 0; j < 4; j++) stack[count++] = i + steps[j];
    }
}

TEST(caves_are_walled_in_connected_and_the_same_however_sliced) {
    static uint8_t unsliced[CELLS];
    for (uint64_t start = 1; start <= (uint64_t)test_setting("SEEDS", 150); start++) {
        uint64_t seed = start;
        caves = (tl_caves_def){.seed = (uint32_t)start, .density = 0.3 + 0.35 * test_random(&seed)};
        caves.width = 1 + random_below(&seed, SIDE);
        caves.height = 1 + random_below(&seed, SIDE);
        caves.smoothing = random_below(&seed, 6);
        int count = caves.width * caves.height;
        CHECK_EQUAL(run_job(generate, 0), TL_OK);
        memcpy(unsliced, cells, sizeof cells);
        memset(cells, 7, sizeof cells);
        CHECK_EQUAL(run_job(generate, 1 + random_below(&seed, 9)), TL_OK);
        CHECK(memcmp(unsliced, cells, (size_t)count) == 0);

        for (int i = 0; i < count; i++) {
            int x = i % caves.width, y = i / caves.width;
            CHECK(cells[i] <= (x > 0 && y > 0 && x < caves.width - 1 && y < caves.height - 1));
        }
        const uint8_t *first = memchr(cells, 1, (size_t)count);
        if (first) flood((int)(first - cells));
        CHECKF(!memchr(cells, 1, (size_t)count), "seed %d", (int)start);
    }
}

TEST(bad_caves_are_refused) {
    const tl_caves_def bad[] = {{0, 9, 0, 1, 0.5}, {9, -1, 0, 1, 0.5}, {9, 9, 0, 1, NAN}, {9, 9, 0, 101, 0.5}};
    for (int i = 0; i < 4; i++) {
        caves = bad[i];
        CHECK_EQUAL(run_job(generate, 0), TL_ERR_ARGUMENT);
    }
}

TEST(the_sieve_agrees_with_trial_division) {
    const uint32_t limits[] = {0, 1, 2, 3, 4, 49, 4097, 4098, 4099, 8194, 20011};
    prime_capacity = PRIMES;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        limit = limits[i];
        CHECK_EQUAL(run_job(sift, (int)i % 2), TL_OK);
        size_t count = 0;
        for (uint32_t n = 2; n <= limit; n++) {
            uint32_t factor = 2;
            while (factor * factor <= n && n % factor) factor++;
            if (factor * factor > n) CHECK_EQUAL(primes[count++], n);
        }
        CHECK_EQUAL(prime_count, count);
    }
}

TEST(the_sieve_stops_when_its_array_is_full) {
    limit = 1000000000;
    prime_capacity = 5;
    primes[5] = 0;
    CHECK_EQUAL(run_job(sift, 0), TL_OK);
    CHECK(prime_count == 5 && primes[4] == 11 && primes[5] == 0);
}

static double run_every_job(__attribute__((unused)) void *unused) {
    static double distances[CELLS], flight[CELLS];
    tl_caves_def def = {SIDE, SIDE, 0, 0, 0};
    tl_cost_grid grid = {cells, SIDE, SIDE, TL_MOVES_FOUR};
    tl_grid_point from = {1, 1}, to = {SIDE - 2, SIDE - 2};
    tl_path path = {0};
    tl_result_u8(40000);
    tl_status status = tl_generate_caves(&def, cells);
    if (status == TL_OK) status = tl_distance_map(&grid, &from, 1, INFINITY, distances);
    tl_map map = tl_map_default(&grid, distances);
    if (status == TL_OK) status = tl_map_flee(&map, 1.2, flight);
    tl_view_def eye = tl_view_def_default();
    tl_view view = {0};
    eye.from = from;
    if (status == TL_OK) status = tl_field_of_view(&grid, &eye, &view);
    free(view.cells);
    if (status == TL_OK) status = tl_sieve(20000, primes, PRIMES, &prime_count);
    if (status == TL_OK) status = tl_find_path(&grid, from, to, &path);
    free(path.cells);
    return status == TL_OK ? path.cost : -(double)status;
}

/* LeakSanitizer is the judge. */
TEST(a_job_can_be_cancelled_at_every_checkpoint) {
    int slices = 0;
    for (bool has_returned = false; !has_returned; slices++) {
        tl_job *job = start_job(run_every_job);
        for (int i = 0; i < slices && !has_returned; i++) has_returned = step_job(job, 1);
        CHECK_EQUAL(tl_job_destroy(job), 0);
    }
    CHECK(slices > 100);
}

TEST(any_allocation_of_a_job_may_fail) {
    int refusals = 0;
    for (long allowed = 0;; allowed++) {
        tl_job *job = start_job(run_every_job);
        test_fail_allocations_after(allowed);
        tl_error error = tl_job_step(job, NULL);
        test_fail_allocations_after(-1);
        double value = job->report.value;
        CHECK_EQUAL(tl_job_destroy(job), 0);
        if (!error && value > 0) {
            CHECK_EQUAL(value, 2 * (SIDE - 3));
            break;
        }
        CHECK(error || value == -TL_ERR_MEMORY);
        refusals++;
    }
    CHECK(refusals >= 9);
}

static double grow_result(__attribute__((unused)) void *unused) {
    tl_result_u8(3)[0] = 9;
    tl_result_i32(2)[1] = 7;
    tl_result_i32(50000);
    return 0;
}

TEST(a_result_keeps_its_elements_as_it_grows_and_the_rest_are_zero) {
    tl_job *job = start_job(grow_result);
    while (!step_job(job, 1)) continue;
    CHECK(job->report.kind == TL_ARGUMENT_I32 && job->report.bytes == 200000);
    for (int i = 0; i < 50000; i++) CHECK_EQUAL(((int32_t *)job->report.elements)[i], i == 1 ? 7 : 0);
    CHECK_EQUAL(tl_job_destroy(job), 0);
}
