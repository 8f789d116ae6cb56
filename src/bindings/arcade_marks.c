#include "arcade/marks.h"
#include "core/export.h"

TL_EXPORT(arcade_mark_size) size_t arcade_mark_size(const tl_arcade *arcade) { return tl_arcade_mark_size(arcade); }
TL_EXPORT(arcade_save) void arcade_save(const tl_arcade *arcade, uint8_t *out) { tl_arcade_save(arcade, out); }
TL_EXPORT(arcade_load) void arcade_load(tl_arcade *arcade, const uint8_t *bytes) { tl_arcade_load(arcade, bytes); }
TL_EXPORT(arcade_hash_slots) uint64_t arcade_hash_slots(const tl_arcade *arcade) {
    return tl_arcade_hash_slots(arcade);
}

TL_EXPORT(arcade_hash_body) uint64_t arcade_hash_body(const tl_arcade *arcade, uint32_t slot) {
    return tl_arcade_hash_body(arcade, slot);
}
