// What JavaCPP's code takes from the C++ library when it binds only C.

// It would detach threads in a destructor, but attaches none: only its own callbacks do.
#define NO_JNI_DETACH_THREAD

// Null makes the Java side throw OutOfMemoryError.
template <typename T> static inline T* nativeports_new_array(long long length) {
    if (length < 0 || (unsigned long long)length > (size_t)-1 / sizeof(T)) {
        return NULL;
    }
    return (T*)malloc(length == 0 ? 1 : (size_t)length * sizeof(T));
}

template <typename T> static inline size_t nativeports_text_length(const T* text) {
    size_t length = 0;
    while (text[length] != 0) {
        length++;
    }
    return length;
}
