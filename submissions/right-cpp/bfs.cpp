#include <array>
#include <iostream>
#include <string>
#include <vector>

template <typename T, int N>
class Ring {
public:
    int size() const { return count_; }
    const T& operator[](int i) const { return slots_[(first_ + i) % N]; }
    bool put(const T& value) {
        if (count_ == N - 1) return false;
        slots_[(first_ + count_++) % N] = value;
        return true;
    }
    T take() {
        T value = slots_[first_];
        first_ = (first_ + 1) % N;
        --count_;
        return value;
    }

private:
    std::array<T, N> slots_{};
    int first_ = 0, count_ = 0;
};

struct Spot { int y, x; };

int main() {
    int height, width;
    std::cin >> height >> width;
    std::vector<std::string> board(height, std::string(width, '1'));
    Ring<Spot, 100> ring;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            if (std::cin >> board[y][x] && board[y][x] == 'e') ring.put({y, x});

    while (ring.size() > 0) {
        const Spot s = ring.take();
        auto picture = board;
        picture[s.y][s.x] = 'm';
        for (const auto& line : picture) {
            std::cout << '\n';
            for (char ch : line) std::cout << ch << ' ';
        }
        std::cout << "\n\n큐 : ";
        for (int i = 0; i < ring.size(); ++i)
            std::cout << '(' << ring[i].y << ", " << ring[i].x << ") ";
        std::cout << '\n';

        if (board[s.y][s.x] == 'x') {
            std::cout << "미로 탈출 성공!\n";
            return 0;
        }
        for (Spot n : {Spot{s.y - 1, s.x}, Spot{s.y + 1, s.x}, Spot{s.y, s.x - 1}, Spot{s.y, s.x + 1}}) {
            if (n.y < 0 || n.x < 0 || n.y >= height || n.x >= width) continue;
            char& ch = board[n.y][n.x];
            if (ch == '0') ch = '.';
            else if (ch != 'x') continue;
            if (!ring.put(n)) std::cout << "더이상 삽입할 수 없습니다\n";
        }
    }
    std::cout << "탈출 실패\n";
}
