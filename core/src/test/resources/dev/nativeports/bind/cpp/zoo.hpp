#pragma once
#include <array>
#include <atomic>
#include <chrono>
#include <cstring>
#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <vector>

#define ZOO_GATES (1 << 3)
#define ZOO_NAME "the zoo"
#define ZOO_MAGIC "z\0o"

namespace zoo {
constexpr double RATE = 2.5;
extern int visitors;

enum class Diet { PLANTS, MEAT, ANY = MEAT };
enum Access { READ = 1 << 0, WRITE = 1 << 1, RUN = 1 << 2 };
enum Size { SMALL, LARGE };
enum Unused { FIRST = 5, SECOND = 9, THIRD = 11 };

/// How many objects of any counted class there are.
int living();

struct Counted {
    Counted();
    Counted(const Counted &);
    Counted &operator=(const Counted &) = default;
    ~Counted();
    void check() const;

  private:
    int mark;
};

class Slice {
    const char *start = "";
    size_t length = 0;

  public:
    Slice() = default;
    Slice(const char *text) : start(text), length(std::strlen(text)) {}
    Slice(const std::string &text) : start(text.data()), length(text.size()) {}
    std::string str() const { return {start, length}; }
    const char *data() const { return start; }
    size_t size() const { return length; }
    Slice first() const {
        Slice shorter = *this;
        shorter.length = 1;
        return shorter;
    }
    Slice rest() const {
        Slice shorter = *this;
        shorter.start++;
        shorter.length--;
        return shorter;
    }
};

struct Point {
    int x = 0, y = 0;
    unsigned bits : 3;
    char label[8] = "none";
    float weights[2] = {1, 2};
    std::vector<std::string> tags;
    const char *note = nullptr;
    Point(int x = 0, int y = 0) : x(x), y(y), bits(0) {}
    Point operator+(const Point &other) const { return {x + other.x, y + other.y}; }
    bool operator<(const Point &other) const { return x < other.x; }
    friend bool operator==(const Point &a, const Point &b) { return a.x == b.x && a.y == b.y; }
    int &operator[](int axis) { return axis ? y : x; }
    int operator()(int scale) const { return scale * (x + y); }
    explicit operator bool() const { return x || y; }
};
std::ostream &operator<<(std::ostream &out, const Point &point);

struct Named {
    std::string name;
    virtual ~Named() = default;
    virtual std::string title() const { return "the " + name; }
};

struct Weighed {
    double kilos = 1;
};

/**
 * Something that lives in a cage.
 * @see Cage
 */
class Animal : public Weighed, public Named {
    Counted counted;

  public:
    explicit Animal(std::string name);
    ~Animal() override;
    virtual std::string sound(int times) const = 0;
    virtual int legs() const { return 4; }
    virtual void feed(const Point &where, std::vector<int> &bites, std::string *log, int &left) {}
    virtual int age() noexcept { return 1; }
    std::string describe() const;
    int shyness() { return hidden(); }

  protected:
    virtual int hidden() { return 7; }
};

class Dog : public Animal {
  public:
    using Animal::Animal;
    std::string sound(int times) const override;
    int tricks() const { return 3; }
};

struct Top {
    int top = 1;
    virtual ~Top() = default;
};
struct Left : virtual Top {
    int left = 2;
};
struct Right : virtual Top {
    int right = 3;
};
struct Bottom : Left, Right {};

struct Keeper : std::enable_shared_from_this<Keeper> {
    Counted counted;
    long owners() { return shared_from_this().use_count() - 1; }
};

class Cage {
    Counted counted;
    std::vector<std::unique_ptr<Animal>> owned;
    std::vector<std::shared_ptr<Animal>> shared;
    std::vector<Animal *> lent;
    std::vector<Point> spots{{1, 2}, {3, 4}};
    std::function<int(int, const std::string &)> handler;
    std::string sign = "beware";
    const float *scale = nullptr;
    int cells[3] = {7, 8, 9};

  public:
    Point corner{5, 6};
    Animal *favourite = nullptr;

    Cage();
    ~Cage();
    void adopt(std::unique_ptr<Animal> animal, const Point &where = Point());
    void adoptRaw(Animal *animal) { owned.emplace_back(animal); }
    void share(std::shared_ptr<Animal> animal) { shared.push_back(animal); }
    void watch(Animal *animal) { lent.push_back(animal); }
    std::unique_ptr<Animal> takeOut();
    std::shared_ptr<Animal> firstShared() const { return shared.at(0); }
    Animal *first() { return owned.empty() ? nullptr : owned[0].get(); }
    Animal *breed() const { return new Dog("pup"); }
    const Point &fixedCorner() const { return corner; }
    Cage &itself() { return *this; }
    Slice label() const { return sign; }
    int *numbers() { return cells; }
    void clear();
    std::string chorus() const;
    void onEvent(std::function<int(int, const std::string &)> callback) { handler = std::move(callback); }
    int fire(int code);
    void setScale(const float *factors) { scale = factors; }
    float scaled() const { return scale[0] * scale[1]; }
    std::vector<Point>::iterator begin() { return spots.begin(); }
    std::vector<Point>::iterator end() { return spots.end(); }
    static bool open(const std::string &sign, Cage **made);
    void close() { sign = "closed"; }
};

struct Overloaded {
    Overloaded(int) : made("int") {}
    Overloaded(unsigned) : made("unsigned") {}
    std::string made;
    static std::string f(unsigned) { return "unsigned"; }
    static std::string f(int) { return "int"; }
    static std::string f(const char *) { return "chars"; }
    static std::string f(const std::string &) { return "string"; }
    static std::string f(Point *) { return "pointer"; }
    static std::string f(Point &&) { return "move"; }
    static std::string f(const Point &) { return "reference"; }
    static std::string g(int a, const std::string &b = "b", double c = 0.5);
    std::string kind() { return "mutable"; }
    std::string kind() const { return "const"; }
    const Overloaded &constant() const { return *this; }
};

struct Exception : std::runtime_error {
    using std::runtime_error::runtime_error;
};
template <class T> struct Typed : Exception {
    Typed() : Exception("typed") {}
};
struct OddError {
    std::string getMessage() const { return "odd"; }
};
void fail(int how);

template <class T> struct Box {
    T value;
    explicit Box(T value) : value(value) {}
    T twice() const { return value + value; }
    size_t length() const { return value.size(); }
};
typedef Box<int> IntBox;
Box<std::string> boxed(std::string_view text);

template <class T> T parse(const std::string &text) { return static_cast<T>(std::stod(text)); }
template <class T> T larger(T a, T b) { return a < b ? b : a; }
template <> inline bool parse<bool>(const std::string &text) { return text == "yes"; }
template <class T> size_t total(const std::vector<T *> &all) { return all.size() * sizeof(T); }
template <class T> size_t width() { return sizeof(T); }
template <class... Rest> int count(const Slice &first, Rest... rest) { return first.str().size() + sizeof...(rest); }

inline void put(std::string *text) { *text = "put"; }
inline void put(int *number) { *number = 4; }
template <class... Outputs> bool scan(Outputs &&...outputs) {
    (put(outputs), ...);
    return true;
}
struct Output {
    void *target;
    Output(Point &one) : target(&one) {}
    Output(std::vector<Point> &many) : target(&many) {}
};
typedef const Output &Outputs;
inline void fill(const Output &one, Outputs many) {
    static_cast<Point *>(one.target)->x = 4;
    static_cast<std::vector<Point> *>(many.target)->emplace_back(5);
}
struct Sink {
    virtual ~Sink() = default;
    virtual void write(const char *bytes, size_t size) = 0;
    void pour() { write("a\0bc", 3); }
    void setMarks(std::vector<int> *all) { hidden = reinterpret_cast<size_t>(all); }
    int mark() const { return reinterpret_cast<std::vector<int> *>(hidden)->at(0); }

  protected:
    int secret() const { return 11; }

  private:
    size_t hidden = 0;
};
struct Converts {
    const unsigned char *none = nullptr;
    operator const unsigned char &() const { return *none; }
};
struct Ticket {
    std::unique_ptr<Counted> counted{new Counted};
    Ticket() = default;
    Ticket(Ticket &&) = default;
};
struct Cell {
    int number;
};
inline const Cell *cells() {
    static const Cell all[] = {{1}, {2}};
    return all;
}
inline const char *marker() { return reinterpret_cast<const char *>(1); }
inline Top *someTop() { return new Left; }
inline std::string word(std::istream &in) {
    std::string found;
    in >> found;
    return found;
}
struct Leash {
    Counted *held = nullptr;
    void setHeld(Counted *other) {
        if (!other) throw std::invalid_argument("none");
        held = other;
    }
    void swap(Leash &other) { std::swap(held, other.held); }
    bool holds() const { return held->check(), true; }
};
inline std::shared_ptr<Leash> &commonLeash() {
    static std::shared_ptr<Leash> leash = std::make_shared<Leash>();
    return leash;
}
struct Signs {
    virtual ~Signs() = default;
    virtual int of(int) { return 1; }
    virtual int of(unsigned) { return 2; }
    virtual int open() { return 0; }
    int all() { return of(1) * 100 + of(1u) * 10 + open(); }
};
struct MoreSigns : Signs {
    int of(unsigned) override { return 3; }

  protected:
    int open() override { return 4; }
};
struct LastSigns : Signs {
    int of(int) final { return 9; }
};
inline const Point &firstOf(const std::vector<Point> &all) { return all[0]; }
inline std::chrono::nanoseconds same(std::chrono::nanoseconds time) { return time; }
namespace Functions {
inline int inner() { return 6; }
}
struct Filter {
    const char *name;
    std::string get() const { return name; }
    void setName(const char *other) { name = other; }
};
inline Filter filter(const char *name) { return {name}; }
inline void pieces(const Slice &text, Slice *found, int count) {
    for (int i = 0; i < count; i++) found[i] = (i ? found[i - 1] : text).rest();
}

struct Mirror {
    virtual ~Mirror() = default;
    virtual std::string side() { return "mutable"; }
    virtual std::string side() const { return "const"; }
    std::string both() { return side() + " " + static_cast<const Mirror *>(this)->side(); }
};
struct Bell {
    Counted counted;
    int ring(const std::function<void()> &heard) { return heard(), counted.check(), living(); }
};
inline int ringFor(const Counted &guest, const std::function<void()> &heard) { return heard(), guest.check(), living(); }
inline std::set<std::string> rawKeys() { return {"\xfe", "\xff"}; }
inline std::map<std::string, int> rawCounts() { return {{"\xfe", 1}, {"\xff", 2}}; }
inline void reverseInto(const std::vector<std::string> &all, std::vector<std::string> *into) { into->assign(all.rbegin(), all.rend()); }
struct gate {
    int width = 3;
};
inline int gate(const struct gate &which, struct stat *none) { return 2 * which.width + !none; }
class Tag : Weighed {
  public:
    using Weighed::kilos;
};

// Two functions need each instance that fails, and a compiler names only the first.
template <int N> struct Row {
    int third() const {
        static_assert(N >= 3, "it is too short");
        return 3;
    }
    int alsoThird() const { return third(); }
    int size() const { return N; }
};
typedef Row<2> Row2;
template <class T> struct Real {
    static_assert(std::is_floating_point_v<T>);
    Real(T) {}
};
template <class T> int operator%(const Real<T> &, T) { return 0; }
template <class T> T operator%(const Box<T> &box, T by) { return box.value % by; }

std::vector<double> halves(const std::vector<int> &all);
std::map<std::string, std::vector<Point>> group(const std::set<std::string> &names, std::optional<int> x);
std::pair<int, std::string> split(const std::pair<std::string, bool> &pair);
std::array<short, 2> swapped(std::array<short, 2> pair);
std::string joined(const Slice &a, Slice b, const char *c);
bool lookUp(const Slice &key, std::string *value, std::vector<std::string> &log, Diet *diet);
void scale(double *all, size_t count, int &calls);
std::wstring wide(const std::u16string &text);
Diet other(Diet diet, Size size, Access access);
Diet stray();
std::chrono::milliseconds later(std::chrono::seconds time);
template <class Clock, class Unit> auto dayAfter(std::chrono::time_point<Clock, Unit> time) { return time + std::chrono::hours(24); }
typedef int (*Step)(int);
template <class F> int twice(F function, int value) { return function(function(value)); }
void copy(std::istream &in, std::ostream &out);
int apply(int (*function)(int), int value);
void each(const std::function<void(const Point &)> &visitor);
void onThread(std::function<void()> task);
int ask(Animal &animal);
std::string feed(Animal &animal);
void keepUntilExit(std::function<void()> task);

void notExported(int);
inline void callsNotExported() { notExported(1); }
template <class T> int onlyDeclared(T *);
inline auto needsOnlyDeclared() { return reinterpret_cast<void *>(+[] { return onlyDeclared<Cell>(nullptr); }); }
struct Hoard {
    std::vector<std::unique_ptr<int>> all;
};
inline size_t sizeOf(Hoard hoard) { return hoard.all.size(); }
struct Unseen;
class Vault {
    std::vector<Unseen> all;

  public:
    Vault();
    ~Vault();
    int size() const { return 0; }
};
int format(const char *, ...);

namespace birds {
inline int wings() { return 2; }
}
namespace detail {
inline int secret() { return 1; }
}
}

// Names that generated code has too.
#define self 2
#define call 3
