// Explores a maze depth first.
// Run: g++ -o bot bot.cpp && warren bot maze:7 -- ./bot
#include <iostream>
#include <set>
#include <string>
#include <vector>

// Returns the named field's value from a line of JSON, as the text up to the character `end`.
// It returns "" if there is no such field.
std::string field(const std::string& frame, const std::string& name, char end) {
    size_t start = frame.find('"' + name + "\":");
    if (start == std::string::npos) return "";
    start += name.size() + 3;
    return frame.substr(start, frame.find(end, start) - start);
}

int main() {
    const std::string moves = "nesw";
    const int down[] = {-1, 0, 1, 0}, right[] = {0, 1, 0, -1};
    std::set<std::pair<int, int>> visited;
    std::vector<int> wayBack;
    std::string frame;
    while (std::getline(std::cin, frame) && field(frame, "status", ',') == "\"playing\"") {
        if (field(frame, "event", ',') == "\"start\"") {  // a room's host may change the level
            visited.clear();
            wayBack.clear();
        }
        if (field(frame, "side", ',') == "\"target\"") {  // in a chase, hide and hope
            std::cout << "stay" << std::endl;
            continue;
        }
        int row = std::stoi(field(frame, "row", ',')), column = std::stoi(field(frame, "column", ','));
        std::string exits = field(frame, "exits", ']');
        visited.insert({row, column});
        int move = -1;
        for (int i = 0; i < 4 && move < 0; i++) {
            bool open = exits.find(moves[i]) != std::string::npos;
            if (open && !visited.count({row + down[i], column + right[i]})) move = i;
        }
        if (move >= 0) {
            wayBack.push_back((move + 2) % 4);
        } else {  // a dead end, so step back
            move = wayBack.back();
            wayBack.pop_back();
        }
        std::cout << moves[move] << std::endl;  // endl flushes
    }
}
