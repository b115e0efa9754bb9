// The calls from Java that a thread is in, so that a callback which closes an object does not destroy it under one.
#include <atomic>

namespace np_ {
extern std::atomic<bool> calls_back;

class Running {
    bool is_listed;
    void list();
    void unlist();

  public:
    const jlong *words;
    int count;
    Running *outer;
    // What Java is to be told when the call has ended, or 0.
    jlong waiting;

    Running(const jlong *words, int count) : is_listed(calls_back.load(std::memory_order_relaxed)), words(words), count(count) {
        if (is_listed) list();
    }
    ~Running() {
        if (is_listed) unlist();
    }
};
}
