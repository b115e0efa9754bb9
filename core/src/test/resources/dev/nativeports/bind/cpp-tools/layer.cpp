#include <demo.h>
#include <cmath>
#include <condition_variable>
#include <iostream>
#include <mutex>
#include <sstream>

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

// Nothing refers to these.
void unused() { demo::absent(); }
struct Filled : demo::Hollow {};
demo::Hollow *alsoUnused() { return new Filled; }

EXPORT const char *Java_Demo_report() {
    static std::string text;
    std::ostringstream out;
    out << demo::greet("you") << '\n';
    try {
        demo::fail();
    } catch (const demo::Error &e) {
        out << "caught " << e.what() << '\n';
    } catch (...) {
        out << "missed its own\n";
    }
    try {
        demo::reject({1, 2});
    } catch (const std::logic_error &) {
        out << "caught standard\n";
    } catch (...) {
        out << "missed the standard\n";
    }
    out << "guarded " << demo::guard([] { throw std::invalid_argument("ours"); }) << '\n';
    out << "square " << bool(std::dynamic_pointer_cast<demo::Square>(demo::make())) << '\n';
    demo::print(out);
    demo::count();
    out << "\ncounted " << ++demo::counter() << ++demo::Tally<int>::count << '\n';
    return (text = out.str()).c_str();
}
