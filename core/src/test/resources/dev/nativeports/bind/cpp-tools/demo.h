#pragma once
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace demo {
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};
struct Shape {
    virtual ~Shape() {}
};
struct Square : Shape {};

inline int &counter() {
    static int value;
    return value;
}
template <class T> struct Tally {
    static int count;
};
template <class T> int Tally<T>::count;

std::string greet(const std::string &name);
std::shared_ptr<Shape> make();
void count();
void fail();
void reject(const std::vector<int> &numbers);
void print(std::ostream &out);
std::string guard(void (*body)());

// The library lacks these.
void absent();
struct Hollow {
    virtual ~Hollow();
};
}
