#include <iomanip>
#include <iostream>
#include <vector>

class Solver {
public:
    explicit Solver(std::istream& in) {
        in >> height_ >> width_;
        blocked_.assign(height_, std::vector<int>(width_));
        for (auto& line : blocked_)
            for (int& cell : line) in >> cell;
    }

    bool explore(int y, int x) {
        if (y < 0 || x < 0 || y >= height_ || x >= width_ || blocked_[y][x]) return false;
        blocked_[y][x] = 1;
        route_.emplace_back(y + 1, x + 1);
        if (y == height_ - 1 && x == width_ - 1) return true;
        static const std::pair<int, int> compass[] = {
            {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}};
        for (const auto& step : compass)
            if (explore(y + step.first, x + step.second)) return true;
        route_.pop_back();
        return false;
    }

    void report(std::ostream& out) const {
        out << "< Path >\nrow col\n";
        for (const auto& p : route_)
            out << std::setw(2) << p.first << std::setw(5) << p.second << '\n';
    }

private:
    int height_ = 0, width_ = 0;
    std::vector<std::vector<int>> blocked_;
    std::vector<std::pair<int, int>> route_;
};

int main() {
    Solver solver(std::cin);
    if (solver.explore(0, 0))
        solver.report(std::cout);
    else
        std::cout << "no path found!!\n";
}
