#define SUMS_OFFSET 40

int sums_add(int number);
