import { serve } from '../workers/threads.ts';
import { JOBS } from './jobs.ts';

serve(JOBS);
