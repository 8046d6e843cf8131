namespace geometry {
namespace detail {
struct Scaler {
    int scale(long factor) { return factor * 2; }
    int scale(char factor) { return factor; }
};
}

template <class Unit, int Digits>
struct [[nodiscard]] Ruler : public detail::Scaler {
    Unit length = 0;
    int digits() const { return Digits; }
    int stretch(Unit by) { return scale(by) + digits(); }
};
}

int measure(int width, int height) {
    geometry::Ruler<int, 3> ruler;
    return ruler.stretch(width) * height;
}
