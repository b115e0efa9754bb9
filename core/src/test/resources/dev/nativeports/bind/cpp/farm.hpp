// Declarations and habits that the mapping must not misread. It needs C++20.
#pragma once
#include <chrono>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#define FARM_SIGN "\x89PNG"
inline int door() { return 1; }

namespace farm {
inline int door() { return 2; }
inline int spanned(std::span<int>) { return 0; }

struct Listener {
    virtual ~Listener() = default;
    virtual int heard() = 0;
};
inline Listener *listening;
inline void tell(Listener *listener) { listening = listener; }
inline int shout() { return listening->heard(); }
struct Gauge {
    void *data = nullptr;
    void addData(void *more) { data = more; }
    double first() const { return *static_cast<double *>(data); }
};
struct Hen {
    int eggs = 3;
};
inline int visit(const std::vector<Hen *> &all, std::function<void()> first) { return first(), all[0]->eggs; }
struct FieldVisitor {
    virtual ~FieldVisitor() = default;
    virtual void see() {}
};
struct Field {
    void walk(FieldVisitor &visitor) { visitor.see(); }
};

inline int sum(const int *data, size_t size) { return size ? data[size - 1] : 0; }
inline int bytes(const uint8_t *, size_t) { return 0; }
inline int store(uint32_t len, const uint8_t *data) { return data[len - 1]; }
inline int flock(const Hen *hens, size_t count) { return hens[count - 1].eggs; }
inline void key(uint8_t out[32]) { out[31] = 1; }
inline long span(const char *begin, const char *end, int more = 0) { return end - begin + more; }
inline void twice(std::vector<int> &all) {
    for (int &each : all) each *= 2;
}
inline std::chrono::hours never() { return std::chrono::hours::max(); }
inline auto doom() { return std::chrono::sys_seconds::max(); }

struct Cow {
    virtual ~Cow() = default;
    virtual int id() { return 1; }
};
struct Goat {
    virtual ~Goat() = default;
    virtual int id() { return 2; }
};
struct Hybrid : Cow, Goat {};
inline int goatId(Goat &goat) { return goat.id(); }
struct Secretive : Cow {
  private:
    int id() override { return 3; }
};
struct Log {
    Log(std::string) {}
    template <class It> Log(std::string, It first, It) { first.none(); }
    virtual ~Log() = default;
    virtual int say(const char *) = 0;
    virtual int say(const std::string &) = 0;
    int both() { return 10 * say("a") + say(std::string("bc")); }
};

struct Oops : std::runtime_error {
    Oops() : runtime_error("oops") {}
    int line = 12;
};
struct WorseOops : Oops {};
inline long told(std::istream &in, std::ostream &out) {
    out << char(in.get()) << "bc";
    return 10 * in.tellg() + out.tellp();
}
inline void slip() { throw Oops(); }
inline std::string guarded(std::function<void()> job) {
    try {
        return job(), "fine";
    } catch (const Oops &) {
        return "Oops";
    } catch (...) {
        throw std::logic_error("the job has failed");
    }
}
inline void plain(std::function<void()> job) { job(); }

template <class T> struct Crate {
    T value;
    Crate(T value) : value(value) {}
    operator T() const { return value; }
    auto doubled() const { return 2 * value; }
    template <class U> U as() const { return U(value); }
    using Content = T;
    friend T open(const Crate &crate) { return crate.value; }
    friend Crate operator*(Crate<T> crate, Content times) { return crate.value * times; }
    template <class U> friend U weigh(const Crate &, U) { return U(); }
};
using IntCrate = Crate<int>;
#define FARM_FINAL final
template <class T> struct Sealed FARM_FINAL {
    explicit Sealed(T value) : value(value) {}
    T get() const { return value; }

  private:
    T value;
};
using IntSealed = Sealed<int>;
template <class T> struct Unused {};
namespace detail {
template <class T> const void *start(std::vector<T> all) { return &all[0]; }
}
template <class T> bool has(T one) { return detail::start<T>({one}); }
template <class T> bool lacks(T one) { return !detail::start<T>({one}); }
template <class T> struct Basket;
template <> struct Basket<Hen> {
    int count() const { return 6; }
};
inline std::vector<Basket<Hen>> baskets() { return {{}}; }
template <class V> size_t fill(V *all) { return all->resize(2), all->size(); }

namespace detail {
struct Tool {
    int weight = 4;
};
inline Tool operator+(Tool a, Tool b) { return {a.weight + b.weight}; }
inline int helper() { return 5; }
constexpr int LIMIT = 6;
}
using detail::helper;
using detail::LIMIT;
using detail::Tool;

template <class T> constexpr T dozen = T(12);
namespace {
const int SCORE = 20;
inline int score() { return SCORE; }
}
#ifdef __clang__
#define FARM_COMPILER "clang"
constexpr int STALLS = 1;
enum Pen { SMALL, LARGE = 8 };
#else
#define FARM_COMPILER "another"
constexpr int STALLS = 2;
enum Pen { SMALL, LARGE = 16 };
#endif

template <class Base> struct Finished : Base {};
class Mill {
    struct Key {};
    struct Stone : Cow {
        int id() override { return 7; }
    };

  public:
    using Grinder = Finished<Stone>;
    using Spare = Finished<Finished<Stone>>;
    Mill() = default;
    explicit Mill(Key) {}
    Grinder grinder() { return {}; }
    std::vector<Stone> stones() { return {Stone()}; }
    union {
        int whole;
        struct {
            short low, high;
        } half;
    } load = {0};
};

struct Rank {
    int level;
    bool operator<(const Rank &other) const { return level < other.level; }
};
inline std::map<Rank, int> ranks() { return {{{1}, 10}, {{2}, 20}}; }
inline void ends(int *first, int *second) { first[0] = 1, second[1] = 2; }
inline void deal(std::vector<int> &first, std::vector<int> &) { first.push_back(1); }
class Tally {
    std::vector<int> *marks;

  public:
    void setMarks(std::vector<int> *place) { marks = place; }
};
inline int lay(Hen &hen, std::function<void()> first) { return first(), hen.eggs; }
inline void sell(std::unique_ptr<Hen>) {}
inline int eggsAt(Hen *row, int place) { return row[place].eggs; }
inline std::string logLine(int level, const char *format, ...) {
    char line[99];
    va_list more;
    va_start(more, format);
    std::vsnprintf(line, sizeof line, format, more);
    va_end(more);
    return std::to_string(level) + line;
}

enum mode { OFF, ON };
inline int mode(enum mode which) { return which; }
inline int(larger)(int a, int b) { return a < b ? b : a; }
#define larger(a, b) 0
inline std::string kind(Hen &) { return "mutable"; }
inline std::string kind(const Hen &) { return "const"; }
inline const Hen &statue() {
    static Hen hen;
    return hen;
}
}
