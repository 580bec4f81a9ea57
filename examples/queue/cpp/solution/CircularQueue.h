#include <stdexcept>
#include <vector>

template <typename T>
class CircularQueue {
public:
    explicit CircularQueue(int capacity) : items(capacity + 1) {}

    bool empty() const { return front == rear; }
    bool full() const { return next(rear) == front; }
    int size() const { return (rear - front + slots()) % slots(); }

    bool enqueue(const T &item) {
        if (full())
            return false;
        items[rear] = item;
        rear = next(rear);
        return true;
    }

    T dequeue() {
        if (empty())
            throw std::underflow_error("the queue is empty");
        T item = items[front];
        front = next(front);
        return item;
    }

private:
    int slots() const { return items.size(); }
    int next(int place) const { return (place + 1) % slots(); }

    std::vector<T> items;
    int front = 0, rear = 0;
};
