// The worker that takes the other's place once Python is needed.
import { Python } from "./python";
import { serve } from "./serve";

serve(Python.load);
