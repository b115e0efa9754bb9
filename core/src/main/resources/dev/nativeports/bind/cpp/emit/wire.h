// What every generated function needs: Java's numbers, text and arrays as C++'s, and values in a row as Wire.java has them.
#include <cstdarg>
#include <cstdint>
#include <cstring>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include "jni.h"

#ifdef _MSC_VER
#define NP_ENTRY extern "C"
#define NP_SHARED __declspec(noinline)
#else
#define NP_ENTRY extern "C" __attribute__((visibility("hidden")))
// For what many functions call, so that it is compiled once.
#define NP_SHARED __attribute__((noinline))
#endif

// Clang can also work out some values that C++ does not count as constant.
#if defined(__clang__)
#define NP_AGREES(...) true
#elif defined(_MSC_VER)
#define NP_AGREES(...) (__VA_ARGS__)
#else
#define NP_AGREES(...) (!__builtin_constant_p(__VA_ARGS__) || (__VA_ARGS__))
#endif

namespace np_ {
template <class T> using Same = T;
template <class T> using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

// An explicit instantiation of Reveal gives a number to a private type.
namespace {
template <int> struct Secret {
    friend auto revealed(Secret);
};
template <class T, int N> struct Reveal {
    friend auto revealed(Secret<N>) { return static_cast<T *>(nullptr); }
};
template <int N> using Revealed = std::remove_pointer_t<decltype(revealed(Secret<N>()))>;
}

// The JVM has an exception to throw, and C++ only has to leave.
struct Pending {};
[[noreturn]] void refuse(const char *message);

template <class T> inline T from(jlong bits) {
    if constexpr (std::is_same_v<T, float>) {
        std::int32_t low = static_cast<std::int32_t>(bits);
        float value;
        std::memcpy(&value, &low, sizeof value);
        return value;
    } else if constexpr (std::is_floating_point_v<T>) {
        double value;
        std::memcpy(&value, &bits, sizeof value);
        return value;
    } else if constexpr (std::is_pointer_v<T>) {
        return reinterpret_cast<T>(static_cast<std::intptr_t>(bits));
    } else {
        return static_cast<T>(bits);
    }
}

inline jlong bits(float value) {
    std::int32_t low;
    std::memcpy(&low, &value, sizeof low);
    return low;
}
inline jlong bits(double value) {
    jlong all;
    std::memcpy(&all, &value, sizeof all);
    return all;
}
inline jlong bits(long double value) { return bits(static_cast<double>(value)); }
template <class T> inline jlong bits(T *pointer) { return static_cast<jlong>(reinterpret_cast<std::intptr_t>(pointer)); }
template <class T> inline jlong bits(T value) { return static_cast<jlong>(value); }

// A class may have its own operator&, and a result may be an rvalue reference.
template <class T> inline jlong address(T &&object) { return reinterpret_cast<std::intptr_t>(__builtin_addressof(object)); }

// Owns the copies of arguments that must outlast a call.
class Bag {
    struct Item {
        Item *next = nullptr;
        virtual ~Item() = default;
    };
    template <class T> struct Of : Item {
        T value;
        template <class... A> Of(A &&...arguments) : value(std::forward<A>(arguments)...) {}
    };
    Item *first = nullptr;

  public:
    Bag() = default;
    Bag(const Bag &) = delete;
    ~Bag();
    template <class T, class... A> NP_SHARED T &make(A &&...arguments) {
        Of<T> *item = new Of<T>(std::forward<A>(arguments)...);
        item->next = first;
        first = item;
        return item->value;
    }
};

// The bytes of a Java array, or of null.
struct Bytes {
    std::string text;
    bool present;
    Bytes(JNIEnv *env, jobject array);
    ~Bytes();
    char *pointer() { return present ? &text[0] : nullptr; }
    template <class T> T as() { return T(text.data(), text.size()); }
};

jobject to_java(JNIEnv *env, const void *bytes, std::size_t size);
jobject text(JNIEnv *env, const char *zeroed);
template <class T, class = decltype(std::declval<T>().size())> jobject text(JNIEnv *env, const T &sized) {
    return to_java(env, sized.data(), sized.size());
}

inline std::string copy_of(const char *zeroed) { return zeroed ? zeroed : ""; }
template <class T, class = decltype(std::declval<T>().size())> std::string copy_of(const T &sized) { return {sized.data(), sized.size()}; }

// A copy of a Java array, which goes back unless the pointer is to const. Without an array it is the address. The letter is the
// array's in a JNI signature, and the size that of an element in C++. An array that a call writes to twice has one copy.
class Array {
    JNIEnv *env;
    jobject array;
    void *memory;
    Array *earlier, *original = this;
    char letter;
    std::size_t size;
    bool is_copy, goes_back, is_kept = false;
    void copy(bool back);

  public:
    Array(JNIEnv *env, jobject array, jlong address, char letter, std::size_t size, bool goes_back, Array *earlier = nullptr);
    Array(const Array &) = delete;
    ~Array();
    void keep(Bag &bag);
    template <class T> T *as() { return static_cast<T *>(memory); }
};

class Out {
    std::string bytes;

  public:
    Out();
    ~Out();
    void word(jlong value);
    char *block(std::size_t size);
    void sized(const void *start, std::size_t size);
    jobject done(JNIEnv *env);
};

class In {
    Bytes bytes;
    std::size_t at = 0;

  public:
    In(JNIEnv *env, jobject array);
    ~In();
    jlong word();
    char *block(std::size_t size);
};

// An object of Java's, or else one that is made of text or of another object.
template <class T> class Converted {
    union {
        T made;
    };
    T *object;
    bool is_made = false;

  public:
    explicit Converted(jlong address) : object(from<T *>(address)) {}
    Converted(const Converted &) = delete;
    NP_SHARED ~Converted() {
        if (is_made) made.~T();
    }
    template <class Other> NP_SHARED const T &from_object(jlong other) { return object ? *object : get(*from<Other *>(other)); }
    template <class Text> NP_SHARED const T &get(Text &&text) {
        if (!object) {
            object = ::new (static_cast<void *>(std::addressof(made))) T(std::forward<Text>(text));
            is_made = true;
        }
        return *object;
    }
};

template <class T> jlong destroy(jlong object) {
    delete from<T *>(object);
    return 0;
}

// What a shared_ptr that Java has made ends its object with.
struct Ending {
    jlong deleter, keeper;
    void operator()(const void *object) const;
};
using Share = std::shared_ptr<const void>;

// Throws again what a CppException stands for.
void rethrow(jlong share);

template <class T> jlong caught(jlong share) {
#ifdef _MSC_VER
    static_assert(sizeof(T) == 0, "Microsoft's runtime throws a copy, which ends with its handler");
#endif
    try {
        rethrow(share);
    } catch (T &object) {
        return address(object);
    } catch (...) {
    }
    return 0;
}

jobject print(JNIEnv *env, jlong object, void (*printer)(std::ostream &, jlong));

template <class T> auto equal(const T &a, const T &b, int) -> decltype(bool(a.operator==(b))) { return a.operator==(b); }
template <class T> bool equal(const T &a, const T &b, long) { return a == b; }
template <class T> auto hash(const T &a, int) -> decltype(jlong(std::hash<T>()(a))) { return std::hash<T>()(a); }
template <class T> jlong hash(const T &, long) { return 0; }

struct Cursor {
    virtual ~Cursor() = default;
    virtual bool next(Out &out) = 0;
};

// It steps only when the next element is asked for, since the last may be inside the iterator.
template <class Codec, class Range> struct Walk : Cursor {
    decltype(std::declval<Range &>().begin()) at;
    decltype(std::declval<Range &>().end()) end;
    bool started = false;
    explicit Walk(Range &range) : at(range.begin()), end(range.end()) {}
    bool next(Out &out) override {
        if (started) ++at;
        started = true;
        if (!(at != end)) return false;
        Codec::write(out, *at);
        return true;
    }
};
}
