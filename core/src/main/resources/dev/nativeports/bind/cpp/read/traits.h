// What the compiler is asked about a class. The bits are in the order of the enum Trait.
#include <ostream>

namespace np_ {
template <class T> T &&value() noexcept;
template <class T> auto element(int) -> decltype(*value<T &>().begin());
template <class T> void element(long);
template <class T> using Element = decltype(element<T>(0));

#define NP_TRAIT(name, ...) \
    template <class T> constexpr auto name(int) -> decltype(void((__VA_ARGS__)), true) { return true; } \
    template <class T> constexpr bool name(long) { return false; }

void takes_bool(bool);
template <class B> void takes_shared(const std::enable_shared_from_this<B> *);

NP_TRAIT(made, new T())
NP_TRAIT(deleted, delete value<T *>())
NP_TRAIT(shared, takes_shared(value<T *>()))
NP_TRAIT(stepped, value<T &>().operator++())
NP_TRAIT(equal_member, takes_bool(value<const T &>().operator==(value<const T &>())))
NP_TRAIT(less_member, takes_bool(value<const T &>().operator<(value<const T &>())))

// An operator that needs a conversion of the object is not the class's own. These rivals make such a call ambiguous.
namespace exact {
struct Any {
    template <class T> Any(const T &);
};
void operator<<(std::ostream &, Any);
void operator==(Any, Any);
void operator<(Any, Any);
template <class T> void takes_any(T &&);

NP_TRAIT(printed, takes_any(operator<<(value<std::ostream &>(), value<const T &>())))
NP_TRAIT(equal_free, takes_bool(operator==(value<const T &>(), value<const T &>())))
NP_TRAIT(less_free, takes_bool(operator<(value<const T &>(), value<const T &>())))
}
NP_TRAIT(walked, void(value<T &>().begin() != value<T &>().end()), ++value<decltype(value<T &>().begin()) &>())

template <class T> constexpr long long basics() {
    return (sizeof(T) > 0) | deleted<T>(0) << 1 | made<T>(0) << 2 | std::is_copy_constructible<T>::value << 3
            | std::is_abstract<T>::value << 4 | std::is_polymorphic<T>::value << 5
            | (std::is_trivially_destructible<T>::value && sizeof(T) <= 64) << 6 | shared<T>(0) << 7 | stepped<T>(0) << 8;
}

template <class T> constexpr bool is_text() {
    return std::is_convertible<const std::string &, T>::value && std::is_convertible<const T &, std::string>::value
            && !std::is_convertible<int, T>::value;
}

// These may meet an error in the library's templates, which then loses only them.
template <class T> constexpr long long operators() {
    return exact::printed<T>(0) << 9 | (equal_member<T>(0) || exact::equal_free<T>(0)) << 10 | (less_member<T>(0) || exact::less_free<T>(0)) << 11
            | walked<T>(0) << 12;
}
}
