#include <tickloom/tickloom.h>

enum { FLOOR = 1, FIRST_RING = 2 };

/*
 * Spreads fire around corners, a ring at a time, and tells the game of each cell
 * that it reaches: native('blast', floor, width, centre, radius). Walls must ring
 * the map.
 */
TL_COROUTINE(blast) {
    size_t size = 0;
    uint8_t *cells = tl_arg_u8(0, &size); /* A copy, and so ours to mark. */
    int width = (int)tl_arg(1);
    int centre = (int)tl_arg(2);
    int radius = (int)tl_arg(3);

    cells[centre] = FIRST_RING;
    for (int ring = 0; ring <= radius; ring++) {
        for (int cell = 0; cell < (int)size; cell++) {
            if (cells[cell] != FIRST_RING + ring) continue;
            tl_emit(ring, cell);

            int around[] = {cell - 1, cell + 1, cell - width, cell + width};
            for (int i = 0; i < 4; i++) {
                if (cells[around[i]] == FLOOR) cells[around[i]] = cells[cell] + 1;
            }
        }
        tl_wait_seconds(0.06);
    }
    return 0;
}
