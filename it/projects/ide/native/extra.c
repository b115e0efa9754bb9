int extra_twice(int n) { return 2 * n; }
