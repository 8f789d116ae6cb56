/* What has been decided about single contacts in this step: by process callbacks, and by a framework's own rules. */
#ifndef TICKLOOM_PHYSICS_VERDICTS_H
#define TICKLOOM_PHYSICS_VERDICTS_H

#include <stdbool.h>
#include <stdint.h>

/* A verdict's bits. The low four are the one side of the key's `body` on which the two meet, or none. */
enum {
    TL_VERDICT_ACCEPTED = 1 << 4,
    TL_VERDICT_VETOED = 1 << 5,
    TL_VERDICT_MET = 1 << 6,
    TL_VERDICT_REPORTED = 1 << 7,
    TL_VERDICT_CRUSHED = 1 << 10,
    TL_VERDICT_SIDED = 1 << 8,   /* It has been given a side. */
    TL_VERDICT_REVOKED = 1 << 9, /* There was no room on that side. */
};

typedef struct tl_verdict_key {
    uint32_t collider; /* Its serial number. */
    uint32_t body;
    uint32_t other; /* A slot, or a tile's cell. */
} tl_verdict_key;

/* An open hash table. All zero is empty. */
typedef struct tl_verdicts {
    struct tl_verdict {
        tl_verdict_key key;
        uint32_t bits; /* Zero in an empty entry. */
    } * entries;
    uint32_t count, capacity;
    uint32_t all_bits; /* Every bit that any entry has had. */
} tl_verdicts;

/* Returns zero for a contact that has none. */
uint32_t tl_verdicts_get(const tl_verdicts *verdicts, tl_verdict_key key);
/* Takes the bits of `removed` from a verdict, and adds `added`, which may not be zero. False when memory runs out. */
bool tl_verdicts_change(tl_verdicts *verdicts, tl_verdict_key key, uint32_t removed, uint32_t added);
void tl_verdicts_clear(tl_verdicts *verdicts);

#endif
