#include "arcade/marks.h"
#include "core/export.h"

TL_EXPORT(arcade_mark_size) size_t arcade_mark_size(const tl_arcade *arcade) { return tl_arcade_mark_size(arcade); }
TL_EXPORT(arcade_save) void arcade_save(const tl_arcade *arcade, uint8_t *out) { tl_arcade_save(arcade, out); }
TL_EXPORT(arcade_load) void arcade_load(tl_arcade *arcade, const uint8_t *bytes) { tl_arcade_load(arcade, bytes); }

TL_EXPORT(arcade_decisions_size) size_t arcade_decisions_size(const tl_arcade *arcade) {
    return tl_arcade_decisions_size(arcade);
}

TL_EXPORT(arcade_save_decisions) void arcade_save_decisions(const tl_arcade *arcade, uint8_t *out) {
    tl_arcade_save_decisions(arcade, out);
}

TL_EXPORT(arcade_load_decisions) void arcade_load_decisions(tl_arcade *arcade, const uint8_t *bytes) {
    tl_arcade_load_decisions(arcade, bytes);
}

TL_EXPORT(arcade_count_read) int32_t arcade_count_read(const tl_arcade *arcade, uint32_t group) {
    return tl_arcade_count_read(arcade, group);
}

TL_EXPORT(arcade_note_read) void arcade_note_read(tl_arcade *arcade, uint32_t group, uint32_t count) {
    tl_arcade_note_read(arcade, group, count);
}

TL_EXPORT(arcade_hash_slots) uint64_t arcade_hash_slots(const tl_arcade *arcade) {
    return tl_arcade_hash_slots(arcade);
}

TL_EXPORT(arcade_hash_body) uint64_t arcade_hash_body(const tl_arcade *arcade, uint32_t slot) {
    return tl_arcade_hash_body(arcade, slot);
}
