// The worker for all that needs no Python.
import { serve } from "./serve";

serve();
