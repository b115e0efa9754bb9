#include "sums.h"

int sums_add(int number) {
    return number + SUMS_OFFSET;
}
