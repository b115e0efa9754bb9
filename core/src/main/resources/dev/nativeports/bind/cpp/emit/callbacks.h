
// Calls from C++ to Java: lambdas, overriding methods and streams.

namespace np_ {
// Unwinds C++ for an exception of Java's. It is no std::exception, which a library would catch and word anew.
struct JavaException {
    std::shared_ptr<_jobject> thrown;
};

// Java's answer, or null if it has thrown and C++ must go on regardless.
std::unique_ptr<In> call_java(jlong id, jint slot, Out &arguments, bool may_throw);
void forget(jlong id) noexcept;
[[noreturn]] void no_result();

// A copy for a callback whose result points to text. The first megabyte stays for good, as names must; of later ones, a thread's last 64.
const std::string &lasting(std::string text);

// The codec of a result that points to text.
struct LastingText {
    template <class T> static T read(In &in) {
        if constexpr (std::is_pointer_v<T>) {
            return in.word() ? lasting(Text::read<std::string>(in)).c_str() : nullptr;
        } else if constexpr (std::is_reference_v<T>) {
            return lasting(Text::read<std::string>(in));
        } else {
            const std::string &text = lasting(Text::read<std::string>(in));
            return T(text.data(), text.size());
        }
    }
};

struct Nothing {
    template <class T> static void read(In &) {}
};

// A parameter that Java may change. It sees the value as an array of one, which starts empty if C++'s may be uninitialised.
template <class Value, bool is_array, bool is_read> struct Changed {
    template <class T> static void write(Out &out, T *pointer) {
        out.word(pointer ? 1 : 0);
        if (pointer && is_array) {
            out.word(1);
            out.word(is_read);
        }
        if constexpr (is_read) {
            if (pointer) Value::write(out, *pointer);
        }
    }
    template <class T> static void back(In &in, T *pointer) {
        if (in.word() && (!is_array || (in.word() && in.word()))) *pointer = Value::template read<T>(in);
    }
};

template <class Change> struct ByReference {
    template <class T> static void write(Out &out, T &value) { Change::write(out, std::addressof(value)); }
    template <class T> static void back(In &in, T &value) { Change::back(in, std::addressof(value)); }
};

template <class J> struct ChangedNumber {
    template <class T> static void write(Out &out, T &value) { Numbers<J>::write(out, std::array<T, 1>{value}); }
    template <class T> static void back(In &in, T &value) { value = Numbers<J>::template read<std::array<T, 1>>(in)[0]; }
};

template <class Codec, class T> auto take_back(In &in, T &value, int) -> decltype(Codec::back(in, value)) { Codec::back(in, value); }
template <class Codec, class T> void take_back(In &, T &, long) {}

template <class Result, class... Parameters> struct Callback {
    template <class R, class... A> static R call(jlong id, jint slot, bool may_throw, A &&...arguments) {
        constexpr bool has_default = std::is_void_v<R> || std::is_default_constructible_v<R>;
        Out out;
        (Parameters::write(out, std::forward<A>(arguments)), ...);
        std::unique_ptr<In> in = call_java(id, slot, out, may_throw);
        if (!in) {
            if constexpr (has_default) {
                return R();
            } else {
                no_result();
            }
        }
        (take_back<Parameters>(*in, arguments, 0), ...);
        return Result::template read<std::remove_cv_t<R>>(*in);
    }
};

struct Lambda {
    jlong id;
    explicit Lambda(jlong id) : id(id) {}
    Lambda(const Lambda &) = delete;
    ~Lambda() { forget(id); }
};

template <class Call> struct Function {
    template <template <class> class F, class R, class... A> static F<R(A...)> make(jlong id, F<R(A...)> *) {
        return [lambda = std::make_shared<Lambda>(id)](A... arguments) -> R {
            return Call::template call<R>(lambda->id, 0, true, std::forward<A>(arguments)...);
        };
    }
    template <class T> static T read(In &in) {
        jlong id = in.word();
        return id ? make(id, static_cast<T *>(nullptr)) : T();
    }
};

// A plain function pointer has no state, so each lambda gets one of a fixed number of functions for good.
int thunk_for(jlong *ids, int count, jlong id);

#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(_MSC_VER) && !defined(NATIVEPORTS_NO_ASSEMBLY)
#define NP_ASSEMBLED
NP_ENTRY void *np_pointer_to(int slot, void (*target)());
NP_ENTRY int np_pointer_called();
#endif
extern jlong thunk_ids[{{slots}}];

template <class Call, class F> struct Thunks;
template <class Call, class R, class... A, bool is_noexcept> struct Thunks<Call, R (*)(A...) noexcept(is_noexcept)> {
    using Pointer = R (*)(A...) noexcept(is_noexcept);
    static R run(jlong id, A &&...arguments) { return Call::template call<R>(id, 0, !is_noexcept, std::forward<A>(arguments)...); }
#ifdef NP_ASSEMBLED
    static R any(A... arguments) noexcept(is_noexcept) { return run(thunk_ids[np_pointer_called()], std::forward<A>(arguments)...); }
    static Pointer choose(jlong id) {
        return reinterpret_cast<Pointer>(np_pointer_to(thunk_for(thunk_ids, std::size(thunk_ids), id), reinterpret_cast<void (*)()>(any)));
    }
#else
    static inline jlong ids[64];
    template <int N> static R at(A... arguments) noexcept(is_noexcept) { return run(ids[N], std::forward<A>(arguments)...); }
    template <int... N> static Pointer choose(int place, std::integer_sequence<int, N...>) {
        Pointer all[] = {at<N>...};
        return all[place];
    }
    static Pointer choose(jlong id) { return choose(thunk_for(ids, std::size(ids), id), std::make_integer_sequence<int, std::size(ids)>()); }
#endif
    static Pointer get(jlong id) { return id ? choose(id) : nullptr; }
};

// The first base of a class that overrides virtual functions, so that it is the last to be destroyed.
class Peer {
    std::unique_ptr<jint[]> slots;
    std::size_t count;

  public:
    const jlong np_id;
    explicit Peer(In &in);
    ~Peer();
    // False too if the Java method has called super.
    bool np_overrides(jint slot) const;
};
[[noreturn]] void pure_virtual(const char *name);

// A stream of Java's, or none.
class Stream {
    struct Parts;
    Parts *parts;

  public:
    explicit Stream(In &in);
    Stream(const Stream &) = delete;
    ~Stream();
    std::ostream *output();
    std::istream *input();
};
}
