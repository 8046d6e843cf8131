/* Settles a day of payments. -DFAST=1 turns on shortcuts that should change nothing. */
int printf(const char *, ...);

enum { ACCOUNTS = 4 };

struct payment {
    int from, to, cents;
};

static const struct payment payments[] = {
    {0, 1, 1250}, {1, 2, 399}, {2, 0, 7800}, {3, 1, 45}, {0, 3, 2100}, {2, 3, 990},
};

static int balances[ACCOUNTS] = {5000, 120, 3000, 0};

unsigned slot(unsigned n) { return FAST ? n & 3 : n % 4; }
unsigned fee(unsigned n) { return FAST ? n >> 6 : n / 64; }
int interest(int n) { return FAST ? n >> 4 : n / 16; }
unsigned mix(unsigned h, unsigned n) { return (FAST ? (h << 5) + h : h * 33) ^ n; }

static void settle(const struct payment *payment) {
    balances[slot(payment->from)] -= payment->cents + (int)fee(payment->cents);
    balances[slot(payment->to)] += payment->cents;
}

int main(void) {
    unsigned checksum = 5381;
    for (unsigned i = 0; i < sizeof payments / sizeof *payments; i++) {
        settle(&payments[i]);
    }
    for (int i = 0; i < ACCOUNTS; i++) {
        balances[i] += interest(balances[i]);
        checksum = mix(checksum, balances[i]);
    }
    printf("%u\n", checksum);
    return 0;
}
