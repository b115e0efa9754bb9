package dev.nativeports.platform;

import java.util.regex.Pattern;

/** The libraries that come with a system or its compiler, and so belong to no port, by each kind of name they have. */
public enum RuntimeLibraries {
    /** Names for {@code -l} of the parts of the C and C++ runtimes. */
    LINK_NAMES(Parts.LINKED + "|resolv|gcc_s"),
    /** Names for {@code -l} that need no file in an install whose pkg-config file gives them beside its own. */
    IMPLIED_LINK_NAMES(Parts.LINKED + "|ws2_32"),
    /** Sonames of the parts of the C library that any machine which runs a program has. */
    C_LIBRARY(Parts.C_SONAMES + "|libc[.]so|(libc[.]|ld-)musl-\\w+[.]so[.]1"),
    /** Sonames in glibc's own package. */
    GLIBC(Parts.C_SONAMES + "|lib(anl|mvec)[.]so[.][0-9]"),
    /** The files of the C library and the compiler that a linker reads. */
    LINKED_FILES("(S?|r|g)crt\\w*[.]o|ld(64|-[\\w-]+)?[.]so[.0-9]*|lib(" + Parts.LINKED
            + "|resolv|anl|mvec|m-[0-9.]+|c_nonshared|gcc\\w*|gomp|clang_rt.*)[.](a|so[.0-9]*)"),
    GCC("lib(stdc[+][+]|gcc_s)[.]so[.][0-9]+"),
    /** The libraries of the compilers' sanitizers. */
    SANITIZERS("lib((hw)?a|t|l)san[.]so.*|libclang_rt[.].*san.*"),
    /** The files that tell one system's runtime from another's. musl's {@code libc.so} has no versions. */
    ABI_FILES("(?!libc[.]so$)(libc|libstdc[+][+]|libc[+][+]|libgcc_s|ld-[^.]*)[.].*"),
    ABI_VERSIONS("(GLIBC|GLIBCXX|CXXABI|GCC)_.*"),
    DEBIAN_PACKAGES("libc6(-.*)?|libc-.*|libgcc.*|libstdc[+][+].*|gcc-.*|linux-libc-dev|libcrypt(1|-dev)"),
    /** conda's packages of GCC's C++ library. */
    CONDA_CXX("libstdcxx(-ng)?"),
    /** conda's packages of the DLLs of Windows and of Microsoft's compiler. */
    CONDA_WINDOWS("ucrt|vc|vcomp[0-9]+|v[cs][0-9]+_runtime"),
    /** Recent macOS keeps these in the loader's cache and not on disk. */
    MACOS("(?s)/(usr/lib|System)/.*"),
    /** The parts of Microsoft's Visual C++ Redistributable, except those that the JVM itself brings. */
    MICROSOFT_CXX("(?i)((msvcp|msvcr|vcomp|concrt)[0-9]{2,3}(_\\w+)?|vcruntime[0-9]+_threads)[.]dll"),
    /** What no port supplies on Windows: the system's DLLs, and those of Microsoft's compiler. */
    WINDOWS("(?i)((api|ext)-ms-.*|kernel32|kernelbase|ntdll|user32|gdi32|advapi32|shell32|shlwapi|ole32|oleaut32|rpcrt4"
            + "|ws2_32|wsock32|mswsock|iphlpapi|dnsapi|netapi32|winhttp|wininet|wldap32|userenv|psapi|dbghelp"
            + "|crypt32|bcrypt|bcryptprimitives|ncrypt|secur32|wintrust|version|winmm|imm32|comctl32|comdlg32"
            + "|setupapi|cfgmgr32|powrprof|pdh|normaliz|opengl32|dxgi|d3d[0-9]+|msvcrt|ucrtbased?"
            + "|(vcruntime|msvcp|msvcr|vcomp|concrt)[0-9].*)[.]dll");

    private final Pattern names;

    RuntimeLibraries(String names) {
        this.names = Pattern.compile(names);
    }

    /** Whether a library, by the name that a binary asks for, is part of the target's system. */
    public static boolean isOnEveryMachine(String name, Triplet target) {
        if (target.isLinux()) {
            return GLIBC.has(name) || name.matches("libc[.]so|(libc[.]|ld-)musl-.*");
        }
        return target.isMac() ? MACOS.has(name) : target.isWindows() && WINDOWS.has(name);
    }

    public boolean has(String name) {
        return names.matcher(name).matches();
    }

    private static final class Parts {
        static final String C = "c|m|dl|rt|pthread|util";
        static final String LINKED = C + "|stdc[+][+]|c[+][+]|atomic";
        static final String C_SONAMES = "(lib(" + C + "|resolv)|ld-linux[-\\w]*|ld64)[.]so[.][0-9]+";
    }
}
