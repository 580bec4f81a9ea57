import java.util.NoSuchElementException;

public class CircularQueue<T> {
    private final Object[] items;
    private int front, rear;

    public CircularQueue(int capacity) {
        items = new Object[capacity + 1];
    }

    public boolean isEmpty() {
        return front == rear;
    }

    public boolean isFull() {
        return (rear + 1) % items.length == front;
    }

    public int size() {
        return (rear - front + items.length) % items.length;
    }

    public boolean enqueue(T item) {
        if (isFull())
            return false;
        items[rear] = item;
        rear = (rear + 1) % items.length;
        return true;
    }

    @SuppressWarnings("unchecked")
    public T dequeue() {
        if (isEmpty())
            throw new NoSuchElementException();
        T item = (T) items[front];
        front = (front + 1) % items.length;
        return item;
    }
}
