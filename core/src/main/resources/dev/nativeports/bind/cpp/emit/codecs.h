
// The counterparts of the runtime's codecs. Each writes a value for Java, and reads one from it as the type T.
#include <array>
#include <chrono>
#include <iterator>

namespace np_ {
struct Number {
    template <class T> static void write(Out &out, const T &value) { out.word(bits(value)); }
    template <class T> static T read(In &in) { return from<T>(in.word()); }
};

// For an element that may be a proxy, as those of vector<bool> are.
template <class N> struct NumberAs : Number {
    static void write(Out &out, N value) { out.word(bits(value)); }
};

struct Text {
    static void write(Out &out, const char *text) { out.sized(text, std::strlen(text)); }
    template <class T> static auto write(Out &out, const T &text) -> decltype(void(text.size())) {
        out.sized(text.data(), text.size() * sizeof *text.data());
    }
    template <class T> static T read(In &in) {
        std::size_t size = static_cast<std::size_t>(in.word());
        char *start = in.block(size + 1);
        if constexpr (std::is_pointer_v<T>) {
            return start;
        } else if constexpr (sizeof *std::declval<T>().data() == 1) {
            return T(reinterpret_cast<const Plain<decltype(*std::declval<T>().data())> *>(start), size);
        } else {
            T text(size / sizeof(typename T::value_type), 0);
            std::memcpy(&text[0], start, size);
            return text;
        }
    }
};

struct Path {
    template <class T> static void write(Out &out, const T &path) { Text::write(out, path.u8string()); }
    template <class T> static T read(In &in) { return T(Text::read<decltype(std::declval<T>().u8string())>(in)); }
};

struct OtherText {
    static void write(Out &out, const std::string &text) { Text::write(out, text); }
    template <class T> static T read(In &in) { return T(Text::read<std::string>(in)); }
};

// A char[N] that holds text.
struct Characters {
    template <std::size_t N> static void write(Out &out, const char (&text)[N]) {
        const void *zero = std::memchr(text, 0, N);
        out.sized(text, zero ? static_cast<const char *>(zero) - text : N);
    }
    template <std::size_t N> static void fill(In &in, char (&target)[N]) {
        std::string text = Text::read<std::string>(in);
        if (text.size() >= N) refuse("the text and its final zero do not fit into the array");
        std::memset(target, 0, N);
        text.copy(target, N);
    }
};

struct Duration {
    template <class T> static void write(Out &out, T time) {
        double about = std::chrono::duration<double>(time).count();
        if (!(about > -9.2e18 && about < 9.2e18)) {
            out.word(about < 0 ? INT64_MIN : INT64_MAX);
            return out.word(about < 0 ? 0 : 999999999);
        }
        auto seconds = std::chrono::duration_cast<std::chrono::seconds>(time);
        out.word(seconds.count());
        out.word(std::chrono::duration_cast<std::chrono::nanoseconds>(time - seconds).count());
    }
    template <class T> static T read(In &in) {
        std::chrono::seconds whole(in.word());
        std::chrono::nanoseconds rest(in.word());
        // What does not fit is as good as never, or always.
        using Wide = std::chrono::duration<double>;
        if (Wide(whole) + Wide(1) >= Wide((T::max)())) return (T::max)();
        if (Wide(whole) - Wide(1) <= Wide((T::min)()) && whole.count() < 0) return (T::min)();
        return std::chrono::duration_cast<T>(whole) + std::chrono::duration_cast<T>(rest);
    }
};

struct Instant {
    template <class T> static void write(Out &out, T time) { Duration::write(out, time.time_since_epoch()); }
    template <class T> static T read(In &in) { return T(Duration::read<typename T::duration>(in)); }
};

template <class T> struct IsFixed : std::is_array<T> {};
template <class T, std::size_t N> struct IsFixed<std::array<T, N>> : std::true_type {};

template <class T> void require_size(T &all, jlong count) {
    if (static_cast<std::size_t>(count) != std::size(all)) {
        refuse(("the array in C++ has " + std::to_string(std::size(all)) + " elements, not " + std::to_string(count)).c_str());
    }
}

// A Java array whose elements are J.
template <class J> struct Numbers {
    template <class T> static void write(Out &out, const T &all) {
        out.word(std::size(all));
        char *at = out.block(std::size(all) * sizeof(J));
        for (auto each : all) {
            J value = static_cast<J>(each);
            std::memcpy(at, &value, sizeof value);
            at += sizeof value;
        }
    }
    template <class T> static void fill(In &in, T &all) {
        jlong count = in.word();
        if constexpr (IsFixed<T>::value) {
            require_size(all, count);
        } else {
            all.resize(count);
        }
        const char *at = in.block(count * sizeof(J));
        for (auto &&each : all) {
            J value;
            std::memcpy(&value, at, sizeof value);
            each = value;
            at += sizeof value;
        }
    }
    template <class T> static T read(In &in) {
        T all{};
        fill(in, all);
        return all;
    }
};

// The elements of a container that is about to end are moved.
template <class Whole, class Part> decltype(auto) like(Part &part) {
    if constexpr (std::is_lvalue_reference_v<Whole>) {
        return (part);
    } else {
        return std::move(part);
    }
}

template <class Element> struct List {
    template <class T> static void write(Out &out, T &&all) {
        out.word(std::size(all));
        for (auto &&each : all) Element::write(out, like<T>(each));
    }
    template <class T> static void fill(In &in, T &all) {
        jlong count = in.word();
        if constexpr (IsFixed<T>::value) {
            require_size(all, count);
            for (auto &each : all) each = Element::template read<Plain<decltype(each)>>(in);
        } else {
            for (; count > 0; count--) add(all, Element::template read<typename T::value_type>(in), 0);
        }
    }
    template <class T> static T read(In &in) {
        T all{};
        fill(in, all);
        return all;
    }
    template <class T, class V> static auto add(T &all, V &&value, int) -> decltype(all.push_back(std::move(value))) {
        all.push_back(std::move(value));
    }
    template <class T, class V> static void add(T &all, V &&value, long) { all.insert(std::move(value)); }
};

template <class First, class Second> struct Pair {
    template <class T> static void write(Out &out, T &&pair) {
        First::write(out, like<T>(pair.first));
        Second::write(out, like<T>(pair.second));
    }
    template <class T> static T read(In &in) {
        auto first = First::template read<Plain<typename T::first_type>>(in);
        return T(std::move(first), Second::template read<Plain<typename T::second_type>>(in));
    }
};

template <class Value> struct Optional {
    template <class T> static void write(Out &out, T &&optional) {
        out.word(optional ? 1 : 0);
        if (optional) Value::write(out, *std::forward<T>(optional));
    }
    template <class T> static T read(In &in) { return in.word() ? T(Value::template read<typename T::value_type>(in)) : T(); }
};

// For a value that has a null of its own.
template <class Value> struct Nullable {
    template <class T> static void write(Out &out, T value) {
        out.word(value ? 1 : 0);
        if (value) Value::write(out, value);
    }
    template <class T> static T read(In &in) { return in.word() ? Value::template read<T>(in) : T(); }
};

struct Copy {
    template <class T> static void write(Out &out, T &&object) { out.word(bits(new Plain<T>(std::forward<T>(object)))); }
    template <class T> static T read(In &in) { return T(*from<const T *>(in.word())); }
};

struct Reference {
    template <class T> static void write(Out &out, T &&object) { out.word(address(object)); }
    template <class T> static T read(In &in) { return static_cast<T>(*from<std::remove_reference_t<T> *>(in.word())); }
};

struct Unique {
    template <class T> static void write(Out &out, T &&pointer) { out.word(bits(pointer.release())); }
    template <class T> static T read(In &in) { return T(from<typename T::element_type *>(in.word())); }
};

// A unique_ptr that stays where it is.
struct Peek {
    template <class T> static void write(Out &out, const T &pointer) { out.word(bits(pointer.get())); }
};

struct Shared {
    template <class T> static void write(Out &out, T &&pointer) {
        out.word(bits(pointer.get()));
        out.word(pointer.get() ? bits(new Share(std::forward<T>(pointer))) : 0);
    }
    template <class T> static T read(In &in) {
        auto *object = from<typename T::element_type *>(in.word());
        Share *share = from<Share *>(in.word());
        return object ? T(std::shared_ptr<typename T::element_type>(*share, object)) : T();
    }
};

// A new array, in the place of a shared_ptr to its first element. It is quicker to compile.
template <class T> struct Row : Share {
    explicit Row(jlong count) : Share(make(count), &end) {}
    static const void *make(jlong count) {
        if (count < 1) refuse("an array needs at least one element");
        return new T[count]();
    }
    static void end(const void *all) { delete[] static_cast<const T *>(all); }
};

// The values behind a pointer or a reference, from an array of Java's. An empty one follows them, as argv needs.
template <class Value, class T> class Cells {
    std::size_t count = 0;
    std::unique_ptr<T[]> values;

  public:
    explicit Cells(In &in) {
        if (in.word()) {
            count = static_cast<std::size_t>(in.word());
            values.reset(new T[count + 1]());
            for (std::size_t i = 0; i < count; i++) {
                if (in.word()) values[i] = Value::template read<T>(in);
            }
        }
    }
    T *get() { return values.get(); }
    void write(Out &out) {
        out.word(values ? 1 : 0);
        if (values) out.word(count);
        for (std::size_t i = 0; i < count; i++) {
            out.word(1);
            Value::write(out, std::move(values[i]));
        }
    }
};

// One value behind a pointer or a reference, or none.
template <class Value, class T> struct Held {
    bool present;
    T value;
    explicit Held(In &in) : present(in.word() != 0), value(present ? Value::template read<T>(in) : T()) {}
    T *get() { return present ? std::addressof(value) : nullptr; }
    void write(Out &out) {
        out.word(present);
        if (present) Value::write(out, std::move(value));
    }
};
}
