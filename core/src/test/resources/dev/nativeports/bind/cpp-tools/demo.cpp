#include "demo.h"
#include <ostream>

namespace demo {
std::string greet(const std::string &name) { return "a greeting too long to be short, " + name; }
std::shared_ptr<Shape> make() { return std::make_shared<Square>(); }
void count() { ++counter(), ++Tally<int>::count; }
void fail() { throw Error("own"); }
void reject(const std::vector<int> &numbers) { (void)numbers.at(9); }
void print(std::ostream &out) { out << 1.5 << '/' << 42; }
std::string guard(void (*body)()) {
    try {
        body();
    } catch (const std::exception &e) {
        return e.what();
    } catch (...) {
        return "unknown";
    }
    return "nothing";
}
}
