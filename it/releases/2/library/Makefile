libabacus.so.1: abacus.c abacus.h
	$(CC) -shared -Wl,-soname,$@ abacus.c -o $@

install: libabacus.so.1
	mkdir -p "$(PREFIX)/include" "$(PREFIX)/lib"
	cp abacus.h "$(PREFIX)/include"
	cp libabacus.so.1 "$(PREFIX)/lib"
	ln -s libabacus.so.1 "$(PREFIX)/lib/libabacus.so"
