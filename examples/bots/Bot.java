// Explores a maze depth first. Run: javac Bot.java && warren bot maze:7 -- java Bot
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Bot {
    static final String MOVES = "nesw";
    static final int[] DOWN = {-1, 0, 1, 0}, RIGHT = {0, 1, 0, -1};

    // Returns the named field's value from a line of JSON, without quotes, or "" if there is none.
    // A list is returned with commas between its items, as in n,e. It cannot read "message" or "searchers".
    static String field(String frame, String name) {
        Matcher match = Pattern.compile("\"" + name + "\":(\\[[^\\]]*|[^,}]*)").matcher(frame);
        return match.find() ? match.group(1).replace("[", "").replace("\"", "") : "";
    }

    public static void main(String[] args) {
        Set<List<Integer>> visited = new HashSet<>();
        Deque<Integer> wayBack = new ArrayDeque<>();
        Scanner in = new Scanner(System.in, "UTF-8");
        while (in.hasNextLine()) {
            String frame = in.nextLine();
            if (!field(frame, "status").equals("playing")) break;
            if (field(frame, "event").equals("start")) {  // a room's host may change the level
                visited.clear();
                wayBack.clear();
            }
            if (field(frame, "side").equals("target")) {  // in a chase, hide and hope
                System.out.println("stay");
                continue;
            }
            int row = Integer.parseInt(field(frame, "row")), column = Integer.parseInt(field(frame, "column"));
            String exits = field(frame, "exits");
            visited.add(List.of(row, column));
            int move = -1;
            for (int i = 0; i < 4 && move < 0; i++) {
                boolean open = exits.indexOf(MOVES.charAt(i)) >= 0;
                if (open && !visited.contains(List.of(row + DOWN[i], column + RIGHT[i]))) move = i;
            }
            if (move >= 0) {
                wayBack.push((move + 2) % 4);
            } else {  // a dead end, so step back
                move = wayBack.pop();
            }
            System.out.println(MOVES.charAt(move));  // println flushes
        }
    }
}
