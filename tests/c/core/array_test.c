#include <stdlib.h>

#include "core/array.h"
#include "support/test.h"

TEST(an_array_keeps_its_items_as_it_grows) {
    uint32_t *items = NULL;
    uint32_t capacity = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        CHECK(TL_RESERVE(items, capacity, i + 1) && items);
        items[i] = i * 3;
    }
    for (uint32_t i = 0; i < 1000; i++) CHECK_EQUAL(items[i], i * 3);
    CHECK_EQUAL(capacity, 1024);
    free(items);
}

TEST(an_array_that_cannot_grow_stays_as_it_was) {
    double *items = NULL;
    uint32_t capacity = 0;
    CHECK(TL_RESERVE(items, capacity, 8U));
    const double *before = items;

    CHECK(!TL_RESERVE(items, capacity, 0x20000001U));
    test_fail_allocations_after(0);
    CHECK(!TL_RESERVE(items, capacity, 9U));
    CHECK(items == before && capacity == 8);
    free(items);
}
