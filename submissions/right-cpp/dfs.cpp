#include <iomanip>
#include <iostream>
#include <memory>
#include <vector>

class Solver {
public:
    explicit Solver(std::istream& in) {
        in >> height_ >> width_;
        blocked_.assign(height_, std::vector<int>(width_));
        for (auto& line : blocked_)
            for (int& cell : line) in >> cell;
        route_.reset(new Step[height_ * width_]);
    }

    bool explore() {
        static const int compass[8][2] = {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}};
        enter(0, 0);
        while (depth_ > 0) {
            Step& last = route_[depth_ - 1];
            if (last.y == height_ - 1 && last.x == width_ - 1) return true;
            if (last.tried == 8) {
                --depth_;
            } else {
                const int* way = compass[last.tried++];
                enter(last.y + way[0], last.x + way[1]);
            }
        }
        return false;
    }

    void report(std::ostream& out) const {
        out << "< Path >\nrow col\n";
        for (int i = 0; i < depth_; ++i)
            out << std::setw(2) << route_[i].y + 1 << std::setw(5) << route_[i].x + 1 << '\n';
    }

private:
    struct Step { int y, x, tried; };

    void enter(int y, int x) {
        if (y < 0 || x < 0 || y >= height_ || x >= width_ || blocked_[y][x]) return;
        blocked_[y][x] = 1;
        route_[depth_++] = {y, x, 0};
    }

    int height_ = 0, width_ = 0, depth_ = 0;
    std::vector<std::vector<int>> blocked_;
    std::unique_ptr<Step[]> route_;
};

int main() {
    Solver solver(std::cin);
    if (solver.explore())
        solver.report(std::cout);
    else
        std::cout << "no path found!!\n";
}
