#include <tickloom/tickloom.h>

TL_IMPORT(add) double add(double a, double b);

TL_COROUTINE(add_by_call) {
    double sum = 0;
    for (int i = (int)tl_arg(0); i > 0; i--) sum = tl_call("add", sum, 0.5);
    return sum;
}

TL_COROUTINE(add_by_import) {
    double sum = 0;
    for (int i = (int)tl_arg(0); i > 0; i--) sum = add(sum, 0.5);
    return sum;
}
