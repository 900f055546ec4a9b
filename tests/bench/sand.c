/* The rules of kernel_step.py, kernel_pressure.py and kernel_flight.py in C, with the kernel's dirty chunks. The
   benchmark checks that both give the same cells, in the grid and in flight. Its worlds have no charge and no loose rock. */
#include <stdlib.h>
#include <stdint.h>
#include <string.h>

enum { EMPTY, SOLID, POWDER, LIQUID, GAS };
enum { STATE, DENSITY, FLOW, FALL, FADES, LINGERS, REMAINS, REMAINS_CHANCE, CONDUCTS, REACTS, ACTS };
enum { CHANCE, A_LEAVES, B_LEAVES, GIVES, GIVES_CHANCE, CHARGE, RULE };
enum { MATERIAL = 0xFF, MOVES = 63 << 8, RIGHT = 1 << 14, MOVED = 1 << 15, SIDE = 512, CHUNK = 64, CHUNKS = 8 };
enum { UP, LEFT, DOWN, FINE = 8, GRAVITY = 22, FASTEST = 4 << FINE, MOST_FLYING = 8192 };
enum { AIR = 1 << EMPTY | 1 << GAS, OPEN = AIR | 1 << POWDER | 1 << LIQUID };
enum { END, IDLE, SURFACE, WALL, SPOUT, OVER, LONGEST_EDGE = 1 << 14, TRAIL = 1 << 17 };

static int32_t (*cells)[SIDE], (*traits)[16], (*pairs)[256], (*rules)[RULE];
static int32_t soon[CHUNKS][CHUNKS][4];
static struct Flier { int32_t x, y, vx, vy, load, waited; } *flying; /* The first one's x is their number. */
static struct Edge { int32_t x, y, side, role; } trail[TRAIL];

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
    if (to == x && (to = opening(x, y, way = -way)) == x) return cells[y][x] = cell & ~(MOVES | RIGHT), moves == 63;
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

static inline int state_at(int x, int y) { return traits[cells[y][x] & MATERIAL][STATE]; }
static inline int side_x(int side) { return side & 1 ? (side & 2) - 1 : 0; }
static inline int side_y(int side) { return side & 1 ? 0 : (side & 2) - 1; }

static inline void along_edge(int within, int *x, int *y, int *side, int turn) {
    int on_x = *x + side_x(*side + turn), on_y = *y + side_y(*side + turn);
    int out_x = on_x + side_x(*side), out_y = on_y + side_y(*side);
    if (!(within >> state_at(on_x, on_y) & 1)) *side = (*side + turn) & 3;
    else if (within >> state_at(out_x, out_y) & 1) *x = out_x, *y = out_y, *side = (*side - turn) & 3;
    else *x = on_x, *y = on_y;
}

static inline int past_liquid(int x, int y, int way, int most) {
    for (int far = 1; far <= most; far++)
        if (state_at(x, y + way * far) != LIQUID) return state_at(x, y + way * far);
    return LIQUID;
}

static inline int role_of(int x, int y, int side) {
    if (side == UP) return SURFACE;
    for (int back = 0, at = x; back < 14 && state_at(at + 2 - side, y) == LIQUID; back++, at += 2 - side) {
        int under = past_liquid(at, y, 1, 20);
        if (under == EMPTY || under == GAS) continue;
        return back ? OVER + back : !cells[y - 1][x] ? IDLE : past_liquid(x, y, -1, 24) == SOLID ? SPOUT : WALL;
    }
    return IDLE;
}

static inline int follow(int used, int start_x, int start_y) {
    int x = start_x, y = start_y, side = UP;
    for (int left = LONGEST_EDGE; left; left--) {
        if (side != DOWN && !cells[y + side_y(side)][x + side_x(side)]) {
            trail[used++] = (struct Edge){x, y, side, role_of(x, y, side)};
            if (side == UP) cells[y][x] |= MOVED;
        }
        along_edge(1 << LIQUID, &x, &y, &side, 1);
        if (x == start_x && y == start_y && side == UP) break;
    }
    trail[used].role = END;
    return used + 1;
}

static int draw(int first, int end, int at, int lowest, int material) {
    for (int left = at < 0 ? 0 : end - first; left; left--) {
        struct Edge *edge = &trail[at];
        at = at + 1 < end ? at + 1 : first;
        if (edge->role != SURFACE || edge->y > lowest) continue;
        int x = edge->x, y = edge->y, below = y;
        while (state_at(x, below) == LIQUID && (cells[below][x] & MATERIAL) != material) below++;
        if ((cells[below][x] & MATERIAL) != material) continue;
        for (int row = below; row > y; row--) cells[row][x] = cells[row - 1][x];
        cells[y][x] = EMPTY, edge->y++, wake(x - 2, y - 2, x + 3, below + 3);
        return at;
    }
    return -1;
}

static inline void relieve(int first, int end, int tick) {
    int top = SIDE, low = 0, walls = 0;
    for (struct Edge *edge = trail + first; edge < trail + end; edge++) {
        if (edge->role == SURFACE) top = MIN(top, edge->y), low = MAX(low, edge->y);
        walls += edge->role >= SPOUT;
    }
    int entry = first + dice_at(top, low, tick) % (end - first), source = entry;
    int rises = MIN((low - top) / 2, walls < 4 ? 24 : 6) * 4;
    for (int left = end - first; left; left--) {
        entry = entry + 1 < end ? entry + 1 : first;
        int x = trail[entry].x, y = trail[entry].y, role = trail[entry].role, dx = side_x(trail[entry].side);
        int head = y - top, material = cells[y][x] & MATERIAL;
        if (role == IDLE || head < 2 || traits[material][STATE] != LIQUID) continue;
        if (cells[y + side_y(trail[entry].side)][x + dx]) continue;
        int flow = traits[material][FLOW], lowest = MIN(top + 1 + head / 12, y - 2), root = 1;
        if (role == SURFACE) {
            if (rises > 0 && y >= low - (low - top) / 4 && (source = draw(first, end, source, lowest, material)) >= 0)
                cells[y - 1][x] = material | MOVES, rises -= 16 / flow, wake(x - 2, y - 3, x + 3, y + 2);
        } else if (head >= 6) {
            while (root * root < 16 * MIN(head, 100)) root++;
            uint32_t dice = dice_at(x, y, tick);
            int speed = root * 13 * (4 + flow) / 4, parts = role > OVER ? role - OVER : (speed + (int)(dice & 255)) >> FINE;
            for (int part = 0; part < parts && flying->x < MOST_FLYING; part++) {
                int at = role == SPOUT ? x + dx : x - dx * part;
                dice = dice_at(x, part, dice >> 2);
                if (role == SPOUT) {
                    if ((source = draw(first, end, source, lowest, material)) < 0) break;
                } else {
                    if ((cells[y][at] & MATERIAL) != material) break;
                    cells[y][at] = EMPTY, wake(at - 2, y - 2, at + 3, y + 3);
                }
                int vx = dx * MIN(speed * (192 + (int)(dice & 63)) >> 8, FASTEST), vy = 24 - (int)(dice >> 8 & 63);
                flying[++flying->x] = (struct Flier){(2 * at + 1) << 7, (2 * y + 1) << 7, vx, vy, material, 0};
            }
        }
    }
}

static void press(int32_t *areas, int tick) {
    int used = 0;
    for (int32_t *area = areas; area < areas + CHUNKS * CHUNKS * 4; area += 4)
        for (int y = area[1]; y < area[3]; y++)
            for (int x = area[0]; x < area[2]; x++) {
                if (cells[y - 1][x] || !cells[y][x] || (cells[y][x] & (MOVES | MOVED)) >= MOVES) continue;
                if (state_at(x, y) == LIQUID && used + LONGEST_EDGE < TRAIL) used = follow(used, x, y);
            }
    for (int entry = 0; entry < used; entry++)
        if (trail[entry].role == SURFACE) cells[trail[entry].y][trail[entry].x] &= ~MOVED;
    for (int entry = 0, first = 0; entry < used; entry++)
        if (trail[entry].role == END) relieve(first, entry, tick), first = entry + 1;
}

static inline int is_free(int x, int y) {
    int material = cells[y][x] & MATERIAL;
    return !material || (traits[material][STATE] == GAS && traits[material][FADES]);
}

static inline int bars(int x, int y, int through) { return !(through >> state_at(x, y) & 1); }

static inline void seep(int *x, int *y, uint32_t dice) {
    int side = UP, turn = 1 + (dice & 2), climbing = 1;
    for (uint32_t move = 0; move < 256 && !is_free(*x, *y); move++) {
        int buried = state_at(*x, *y) == SOLID;
        climbing = climbing && *y > 1 && (buried || state_at(*x, *y - 1) != SOLID);
        if (climbing && (move & 3) < (dice >> 4 & 3) && !buried) {
            if (state_at(*x + turn - 2, *y) == SOLID) turn ^= 2;
            else *x += turn - 2;
        } else if (climbing) --*y;
        else if (!buried) along_edge(OPEN, x, y, &side, turn);
    }
}

static inline void on_ring(int *x, int *y, int radius) {
    for (int along = -radius; along <= radius; along++)
        for (int side = 0; side < 4; side++) {
            int to_x = *x + side_x(side) * radius + side_y(side) * along;
            int to_y = *y + side_y(side) * radius + side_x(side) * along;
            if (to_x > 0 && to_x < SIDE && to_y > 0 && to_y < SIDE && is_free(to_x, to_y)) {
                *x = to_x, *y = to_y;
                return;
            }
        }
}

static inline int travel(struct Flier *one, uint32_t dice) {
    int x = one->x, y = one->y, vx = one->vx, vy = MIN(one->vy + GRAVITY, FASTEST);
    int state = traits[one->load][STATE], rising = vy < 0, grounded = 0;
    int through = AIR | (rising || abs(vx) > 280) << LIQUID | (rising && state == POWDER) << POWDER;
    if (bars(x >> FINE, y >> FINE, through)) return 1;
    if (bars(x >> FINE, y >> FINE, AIR)) vx -= vx >> 5, vy -= (vy >> 4) + GRAVITY * !rising;
    for (int quarter = 0, dx = vx >> 2, dy = vy >> 2; quarter < 4; quarter++, y += dy) {
        int to = (x + dx) >> FINE, above = (y >> FINE) - 1;
        if (!bars(to, y >> FINE, through)) x += dx;
        else if (bars(to, above, through) || bars(x >> FINE, above, through))
            vy = MAX(vy - (abs(vx) * (int)(dice >> 8 & 15) >> 4), -FASTEST), vx = -vx >> 3, dx = 0;
        else x += dx, y -= 1 << FINE, vx -= vx >> 3;
        if (bars(x >> FINE, (y + dy) >> FINE, through)) grounded = dy > 0, vy = MAX(vy, 0), dy = 0;
    }
    if (grounded && vy > 420 && !(dice & 3))
        vx = (vx >> 1) + (int)(dice >> 12 & 255) - 128, vy = -(vy * (3 + (int)(dice >> 2 & 3)) >> 4), grounded = 0;
    else if (grounded && abs(vx) > 150 && state == LIQUID) vx -= vx >> 4, vy = 0, grounded = 0;
    one->x = x, one->y = y, one->vx = vx, one->vy = vy;
    return grounded;
}

static void fly(int tick) {
    int kept = 0;
    for (int row = 1; row <= flying->x; row++) {
        struct Flier *one = flying + row;
        uint32_t dice = dice_at(one->x, one->y + row, tick);
        if (one->waited || travel(one, dice)) {
            int x = one->x >> FINE, y = one->y >> FINE, load = one->load;
            if (traits[load][STATE] == POWDER && state_at(x, y) == LIQUID)
                load = cells[y][x] & MATERIAL, cells[y][x] = one->load, wake(x - 2, y - 2, x + 3, y + 3);
            if (one->waited < 40) seep(&x, &y, dice);
            else on_ring(&x, &y, (one->waited - 40) % SIDE);
            if (is_free(x, y)) {
                cells[y][x] = load | (traits[load][STATE] == SOLID ? 0 : MOVES | (one->vx > 0 ? RIGHT : 0));
                wake(x - 2, y - 2, x + 3, y + 3);
                continue;
            }
            one->x = x << FINE, one->y = y << FINE, one->load = load, one->waited++;
        }
        flying[++kept] = *one;
    }
    flying->x = kept;
}

void step(void *grid, int32_t awake[CHUNKS][CHUNKS][4], void *aloft, void *kinds, void *partners, void *laws, int tick) {
    cells = grid, flying = aloft, traits = kinds, pairs = partners, rules = laws;
    press(awake[0][0], tick), fly(tick);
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
