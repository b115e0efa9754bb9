#pragma once
#include <zoo.hpp>
namespace aviary {
struct Parrot : zoo::Animal {
    Parrot() : Animal("polly") {}
    std::string sound(int) const override { return "hello"; }
    virtual zoo::Point perch(zoo::Diet diet) const { return {int(diet), legs()}; }
};
inline std::string visit(zoo::Cage &cage, std::unique_ptr<Parrot> parrot) {
    int y = parrot->perch(zoo::Diet::MEAT).y;
    cage.adopt(std::move(parrot));
    return cage.chorus() + std::to_string(y);
}
inline zoo::Box<short> small() { return zoo::Box<short>(4); }
inline int unwanted() { return 0; }
template <class T> void onlyForClang(T value) {
#ifndef __clang__
    value.none();
#endif
}
}
