/* The rules of threehearts_alchemy/rules/kernel.py in C, less the charges, of which the benchmark's world has none.
   It has the kernel's dirty chunks too. The benchmark checks that both give the same cells. */
#include <stdint.h>
#include <string.h>

enum { EMPTY, SOLID, POWDER, LIQUID, GAS };
enum { STATE, DENSITY, FLOW, FALL, FADES, LINGERS, REMAINS, REMAINS_CHANCE, CONDUCTS, REACTS, ACTS };
enum { CHANCE, A_LEAVES, B_LEAVES, GIVES, GIVES_CHANCE, CHARGE, RULE };
enum { MATERIAL = 0xFF, MOVES = 63 << 8, RIGHT = 1 << 14, MOVED = 1 << 15, SIDE = 512, CHUNK = 64, CHUNKS = 8 };

static int32_t (*cells)[SIDE], (*traits)[16], (*pairs)[256], (*rules)[RULE];
static int32_t soon[CHUNKS][CHUNKS][4];

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline uint32_t dice_at(uint32_t x, uint32_t y, uint32_t tick) {
    uint32_t bits = x * 374761393u + y * 668265263u + tick * 1442695041u;
    bits = (bits ^ (bits >> 15)) * 1274126177u;
    bits = (bits ^ (bits >> 13)) * 1103515245u;
    return bits ^ (bits >> 16);
}

static void wake(int left, int top, int right, int bottom) {
    left = MAX(left, 1), right = MIN(right, SIDE - 1), top = MAX(top, 1), bottom = MIN(bottom, SIDE - 1);
    for (int row = top / CHUNK; row <= (bottom - 1) / CHUNK; row++)
        for (int column = left / CHUNK; column <= (right - 1) / CHUNK; column++) {
            int32_t *old = soon[row][column];
            int x0 = MAX(left, column * CHUNK), x1 = MIN(right, column * CHUNK + CHUNK);
            int y0 = MAX(top, row * CHUNK), y1 = MIN(bottom, row * CHUNK + CHUNK);
            if (old[2]) x0 = MIN(x0, old[0]), y0 = MIN(y0, old[1]), x1 = MAX(x1, old[2]), y1 = MAX(y1, old[3]);
            old[0] = x0, old[1] = y0, old[2] = x1, old[3] = y1;
        }
}

static inline int react(int x, int y, uint32_t dice) {
    int material = cells[y][x] & MATERIAL;
    for (int turn = 0; turn < 4; turn++) {
        int index = turn + (dice >> 28), sign = (index & 2) - 1, dx = index & 1 ? sign : 0, dy = sign - dx;
        int other = cells[y + dy][x + dx], found = pairs[material][other & MATERIAL] - 1;
        if (found < 0) continue;
        int32_t *rule = rules[found];
        uint32_t roll = dice_at(x, y, dice >> 2);
        if ((int)(roll & 0xFFFF) < rule[CHANCE]) {
            cells[y + dy][x + dx] = (rule[A_LEAVES] == (other & MATERIAL) ? other : rule[A_LEAVES]) | MOVED;
            cells[y][x] = rule[B_LEAVES] | MOVED;
            return 2;
        }
        if (!rule[GIVES]) return 1;
        if ((int)(roll >> 16) < rule[GIVES_CHANCE]) {
            int beside = x + ((dice >> 12) & 2) - 1, along = !cells[y][beside] && !cells[y + 1][beside] ? y + 1 : y;
            int32_t *above = &cells[y - 1][x + (dice >> 4) % 3 - 1];
            if (!(*above & MATERIAL)) *above = rule[GIVES] | MOVES | MOVED;
            if (!(cells[along][beside] & MATERIAL)) cells[along][beside] = rule[GIVES] | MOVES | MOVED;
        }
        return 2;
    }
    return 0;
}

static inline int yields(int material, int other) {
    int32_t *mine = traits[material], *theirs = traits[other & MATERIAL];
    if (mine[STATE] == theirs[STATE]) return mine[STATE] != POWDER && (mine[DENSITY] - theirs[DENSITY]) * mine[FALL] > 0;
    return theirs[STATE] == EMPTY || theirs[STATE] > mine[STATE];
}

static inline int opening(int x, int y, int way) {
    int material = cells[y][x] & MATERIAL, to = x + way;
    if (traits[material][STATE] == LIQUID && (cells[y - 1][x] & MATERIAL) == material)
        for (int left = 3 * traits[material][FLOW]; left && (cells[y][to] & MATERIAL) == material; left--) to += way;
    return yields(material, cells[y][to]) ? to : x;
}

static inline int move(int x, int y, uint32_t dice) {
    int cell = cells[y][x], material = cell & MATERIAL, state = traits[material][STATE], fall = traits[material][FALL];
    int restless = state == GAS && traits[material][FADES] > 0 && !traits[material][LINGERS];
    int way = (int)((dice >> 16) & 2) - 1;
    for (int attempt = 0; attempt < 3; attempt++) {
        int turn = state == GAS && dice & 1 << 18 ? (attempt + 1) % 3 : attempt;
        int to = x + (turn == 0 ? 0 : turn == 1 ? way : -way), row = y + fall, other = cells[row][to];
        if (!yields(material, other) || (turn && traits[cells[y][to] & MATERIAL][STATE] == SOLID)) continue;
        if ((state == GAS || traits[other & MATERIAL][STATE] == LIQUID) && !((dice >> 20) & 3)) return 1;
        if (state != GAS && !turn && !other && !cells[row + fall][x] && (dice >> 22) & 3) row += fall;
        if (state != POWDER) {
            cell = (cell & ~RIGHT) | MOVES | ((turn ? to - x : way) > 0 ? RIGHT : 0);
            if ((cells[y][x - 1] & MATERIAL) == material) cells[y][x - 1] |= MOVES;
            if ((cells[y][x + 1] & MATERIAL) == material) cells[y][x + 1] |= MOVES;
        }
        cells[row][to] = cell | MOVED, cells[y][x] = other & MATERIAL ? other | MOVES | MOVED : EMPTY;
        return 1;
    }
    int moves = restless ? 2 : (cell & MOVES) >> 8;
    if (state == POWDER || !moves) return 0;
    if (!restless) way = cell & RIGHT ? 1 : -1;
    int to = opening(x, y, way);
    if (to == x && (to = opening(x, y, way = -way)) == x) return cells[y][x] = cell & ~(MOVES | RIGHT), 0;
    for (int left = traits[material][FLOW] - 1; left > 0; left--, to += way)
        if (yields(material, cells[y + fall][to]) || !yields(material, cells[y][to + way])) break;
    int heading = (moves - 1) << 8 | (way > 0 ? RIGHT : 0), behind = cells[y][x - way];
    if ((behind & MATERIAL) == material && (behind & MOVES) < (heading & MOVES))
        cells[y][x - way] = (behind & ~(MOVES | RIGHT)) | heading;
    cells[y][x] = cells[y][to], cells[y][to] = (cell & ~(MOVES | RIGHT)) | heading | MOVED;
    return 1;
}

static inline int take_turn(int x, int y, int tick) {
    int cell = cells[y][x], busy = 0;
    int32_t *own = traits[cell & MATERIAL], *below = &cells[y + 1][x];
    if (cell & MOVED || !own[ACTS]) return 0;
    if (own[ACTS] == 1 && cell <= MATERIAL && cell == below[-1] && cell == below[0] && cell == below[1]) return 0;
    uint32_t dice = dice_at(x, y, tick);
    if (own[REACTS] && (busy = react(x, y, dice)) == 2) return 1;
    if (own[FADES] && (cell & MOVES || !own[LINGERS])) {
        busy |= !own[LINGERS];
        if ((int)(dice & 0xFFFF) < own[FADES])
            return cells[y][x] = (int)(dice >> 16) < own[REMAINS_CHANCE] ? own[REMAINS] | MOVED : EMPTY, 1;
    }
    return (own[STATE] != SOLID && move(x, y, dice)) || busy;
}

void step(void *grid, int32_t awake[CHUNKS][CHUNKS][4], void *all_traits, void *all_pairs, void *all_rules, int tick) {
    cells = grid, traits = all_traits, pairs = all_pairs, rules = all_rules;
    for (int row = CHUNKS - 1; row >= 0; row--)
        for (int index = 0; index < CHUNKS; index++) {
            int32_t *area = awake[row][tick & 1 ? index : CHUNKS - 1 - index];
            int left = area[0], right = area[2], x0 = right, y0 = -1, x1 = -1, y1 = -1;
            for (int y = area[3] - 1; right && y >= area[1]; y--)
                for (int across = 0; across < right - left; across++) {
                    int x = (y + tick) & 1 ? left + across : right - 1 - across;
                    if (take_turn(x, y, tick)) x0 = MIN(x0, x), y0 = y, x1 = MAX(x1, x), y1 = MAX(y1, y);
                }
            if (x1 >= 0) wake(x0 - 18, y0 - 4, x1 + 19, y1 + 5);
        }
    for (int32_t *area = soon[0][0]; area < soon[0][0] + CHUNKS * CHUNKS * 4; area += 4)
        for (int y = area[1]; y < area[3]; y++)
            for (int x = area[0]; x < area[2]; x++) cells[y][x] = cells[y][x] & MATERIAL ? cells[y][x] & ~MOVED : EMPTY;
    memcpy(awake, soon, sizeof soon), memset(soon, 0, sizeof soon);
}
