#include "zoo.hpp"

#include <cstdlib>
#include <thread>

namespace zoo {
namespace {
constexpr int ALIVE = 0x600D;
std::atomic<int> counted_objects;
std::function<void()> last_task;
}

int visitors = 3;
int living() { return counted_objects; }

Counted::Counted() : mark(ALIVE) { counted_objects++; }
Counted::Counted(const Counted &) : Counted() {}
Counted::~Counted() {
    check();
    *static_cast<volatile int *>(&mark) = 0;
    counted_objects--;
}
void Counted::check() const {
    if (mark != ALIVE) std::abort();
}

std::ostream &operator<<(std::ostream &out, const Point &point) { return out << '(' << point.x << ", " << point.y << ')'; }

Animal::Animal(std::string name) { this->name = std::move(name); }
Animal::~Animal() = default;
std::string Animal::describe() const {
    Counted guard;
    counted.check();
    return title() + " says " + sound(2) + " on " + std::to_string(legs());
}
std::string Dog::sound(int times) const { return times > 1 ? "woof " + sound(times - 1) : "woof"; }

Cage::Cage() = default;
Cage::~Cage() {
    for (Animal *animal : lent) animal->legs();
}
void Cage::adopt(std::unique_ptr<Animal> animal, const Point &) { owned.push_back(std::move(animal)); }
std::unique_ptr<Animal> Cage::takeOut() {
    std::unique_ptr<Animal> last = std::move(owned.back());
    owned.pop_back();
    return last;
}
void Cage::clear() {
    owned.clear();
    shared.clear();
    lent.clear();
    handler = nullptr;
}
std::string Cage::chorus() const {
    counted.check();
    std::string all;
    for (auto &animal : owned) all += animal->sound(1) + ";";
    for (auto &animal : shared) all += animal->sound(1) + ";";
    for (auto &animal : lent) all += animal->sound(1) + ";";
    return favourite ? all + favourite->sound(1) : all;
}
int Cage::fire(int code) {
    Counted guard;
    try {
        return handler(code, sign);
    } catch (const std::exception &) {
        return -1;
    }
}
bool Cage::open(const std::string &sign, Cage **made) {
    *made = new Cage;
    (*made)->sign = sign;
    return true;
}

std::string Overloaded::g(int a, const std::string &b, double c) { return std::to_string(a) + b + std::to_string(int(c * 10)); }

void fail(int how) {
    Counted guard;
    switch (how) {
    case 0: throw std::out_of_range("too f\xC3\xA4r");
    case 1: throw Exception("own");
    case 2: throw Typed<int>();
    case 3: throw OddError();
    case 4: throw "plain";
    default: throw 1.5;
    }
}

Box<std::string> boxed(std::string_view text) { return Box<std::string>(std::string(text)); }

std::vector<double> halves(const std::vector<int> &all) {
    std::vector<double> result;
    for (int each : all) result.push_back(each / 2.0);
    return result;
}
std::map<std::string, std::vector<Point>> group(const std::set<std::string> &names, std::optional<int> x) {
    std::map<std::string, std::vector<Point>> result;
    for (auto &name : names) result[name].emplace_back(x.value_or(-1), name.size());
    return result;
}
std::pair<int, std::string> split(const std::pair<std::string, bool> &pair) { return {pair.second, pair.first}; }
std::array<short, 2> swapped(std::array<short, 2> pair) { return {pair[1], pair[0]}; }
std::string joined(const Slice &a, Slice b, const char *c) { return a.str() + b.str() + (c ? c : "NULL"); }
bool lookUp(const Slice &key, std::string *value, std::vector<std::string> &log, Diet *diet) {
    *value = key.str() + "!";
    log.push_back("after " + std::to_string(log.size()));
    if (diet) *diet = Diet::MEAT;
    return true;
}
void scale(double *all, size_t count, int &calls) {
    while (count--) all[count] *= 2;
    calls++;
}
std::wstring wide(const std::u16string &text) { return std::to_wstring(text.size()) + L"\U0001F600"; }
Diet other(Diet diet, Size size, Access access) { return diet == Diet::MEAT && size == LARGE && access == (READ | RUN) ? Diet::PLANTS : diet; }
Diet stray() { return Diet(9); }
std::chrono::milliseconds later(std::chrono::seconds time) { return time + std::chrono::milliseconds(5); }
void copy(std::istream &in, std::ostream &out) {
    for (int number; in >> number;) out << number + 1 << ',';
}
int apply(int (*function)(int), int value) { return function(value); }
void each(const std::function<void(const Point &)> &visitor) { visitor(Point(8, 9)); }
void onThread(std::function<void()> task) { std::thread(std::move(task)).join(); }
int ask(Animal &animal) { return animal.age(); }
std::string feed(Animal &animal) {
    std::vector<int> bites{1};
    std::string log = "ate";
    int left = 5;
    animal.feed(Point(2, 3), bites, &log, left);
    return log + " " + std::to_string(bites.size()) + " " + std::to_string(left);
}
void keepUntilExit(std::function<void()> task) { last_task = std::move(task); }
struct Unseen {};
Vault::Vault() = default;
Vault::~Vault() = default;
int format(const char *, ...) { return 0; }
}
