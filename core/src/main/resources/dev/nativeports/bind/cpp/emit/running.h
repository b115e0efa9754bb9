// The calls from Java that a thread is in, so that a callback destroys no object under one, and an exception passes through it unchanged.
#include <atomic>

namespace np_ {
extern std::atomic<bool> calls_back;
struct Crossing;

class Running {
    bool is_listed;
    void list();
    void unlist();

  public:
    const jlong *words;
    int count;
    // How many exceptions were in flight when it began.
    int uncaught;
    Running *outer;
    // What Java is to be told when the call has ended, or 0.
    jlong waiting;
    // The last exception that C++ has given one of its callbacks, and the last that came out of one.
    Crossing *raised, *unwound;

    Running(const jlong *words, int count) : is_listed(calls_back.load(std::memory_order_relaxed)), words(words), count(count) {
        if (is_listed) list();
    }
    ~Running() {
        if (is_listed) unlist();
    }
};
}
