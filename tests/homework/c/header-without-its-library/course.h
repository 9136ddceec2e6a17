int ask_number(void);
